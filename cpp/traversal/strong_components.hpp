// Strong components by one depth-first search (Tarjan 1972), with one number a node (Pearce 2016).
#pragma once

#include "core/csr.hpp"

namespace tiekit {

// Each node's component, numbered so that every arc between two leads to the lower number.
Buffer<NodeId> strong_components_sinks_first(const Csr& g, Context& ctx);

// The same, numbered in order of first nodes.
Buffer<NodeId> strong_components(const Csr& g, Context& ctx);

}  // namespace tiekit
