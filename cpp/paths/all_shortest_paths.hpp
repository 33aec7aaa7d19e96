// The arcs on the shortest paths of one pair, by hops or by positive arc values. Lengths tie as
// they do for betweenness. g has no loops.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

Buffer<NodePair> shortest_path_arcs(const Csr& g, NodeId source, NodeId target, Context& ctx);

// A batch of the walks that end where no arc leads on, in dictionary order from the first that
// begins with `start`: their nodes, where each ends, and the next batch's start, empty at the last.
std::tuple<Buffer<NodeId>, Buffer<EdgeId>, Buffer<NodeId>> walks_from(const Csr& dag,
                                                                      std::span<const NodeId> start,
                                                                      Context& ctx);

}  // namespace tiekit
