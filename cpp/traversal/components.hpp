// Weak components by a shared union-find that hooks larger roots under smaller, so the result does
// not depend on the threads. Two arcs a node usually form the giant component, whose other arcs can
// then be skipped (Afforest: Sutton, Ben-Nun and Barak, IPDPS 2018).
#pragma once

#include "core/csr.hpp"

namespace tiekit {

// Each node's component, numbered in order of first nodes.
Buffer<NodeId> weak_components(const Csr& g, Context& ctx);

}  // namespace tiekit
