// The trees that hang off an undirected graph need no searches for their summed hops: crossing a
// bridge brings one side a hop nearer and the other a hop farther. O(n + m).
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// Plucks leaves until none is left. Returns the nodes that remain, but for isolates, and in order
// each plucked node with its stem. g has no loops.
std::tuple<Buffer<NodeId>, Buffer<NodePair>> pluck_trees(const Csr& g, Context& ctx);

// The nodes reached and the summed hops for every node, from those for the nodes that remained.
std::tuple<Buffer<NodeId>, Buffer<double>> regrow_trees(
    NodeId num_nodes, std::span<const NodeId> core, std::span<const NodePair> plucked,
    std::span<const NodeId> core_reached, std::span<const double> core_total, Context& ctx);

// In hops, for the nodes of each component that is a tree with an edge; 0 for all others.
Buffer<NodeId> eccentricities_in_trees(const Csr& g, Context& ctx);

}  // namespace tiekit
