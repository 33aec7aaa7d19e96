// How far each node's contacts depend on it, in an undirected, loop-free graph. O(n + m).
#pragma once

#include "core/csr.hpp"

namespace tiekit {

// For each node, the contacts that its removal parts from the largest connected group of them.
Buffer<NodeId> contacts_cut_off(const Csr& g, Context& ctx);

}  // namespace tiekit
