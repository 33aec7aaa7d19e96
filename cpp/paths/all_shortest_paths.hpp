// The arcs on the shortest paths of one pair, by hops or by positive arc values. Lengths tie as
// they do for betweenness. g has no loops.
#pragma once

#include "core/csr.hpp"

namespace tiekit {

// Sorted by source, then target.
Buffer<NodePair> shortest_path_arcs(const Csr& g, NodeId source, NodeId target, Context& ctx);

}  // namespace tiekit
