// Frequent connected subgraphs, grown one edge at a time (after FSG: Kuramochi and Karypis, ICDM
// 2001). A candidate is tested only if all its parts are frequent, and only in the graphs that hold
// them all. No embedding is stored, so hubs cannot exhaust the memory.
#pragma once

#include <tuple>

#include "patterns/matcher.hpp"

namespace tiekit::patterns {

// For the patterns in turn, smallest first: four numbers each (nodes, edges, support, graphs that
// hold it); then all the node labels, the edges, the edge labels and the holding graphs.
using Mined =
    std::tuple<Buffer<NodeId>, Buffer<NodeId>, Buffer<NodePair>, Buffer<double>, Buffer<NodeId>>;

// Support counts graphs or, with `by_images`, is the least number of places that any one node of
// the pattern takes in the single graph. Throws once there are more than `limit` patterns.
Mined frequent_patterns(const Csr& g, std::span<const NodeId> labels,
                        std::span<const NodeId> starts, bool by_images, NodeId min_support,
                        NodeId max_edges, std::int64_t limit, Context& ctx);

}  // namespace tiekit::patterns
