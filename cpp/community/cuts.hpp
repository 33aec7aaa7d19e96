// The weight that leaves sets of nodes, and sets from which little leaves.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit::community {

// For each of `nodes`, the weight of its arcs to other groups.
Buffer<double> leaving_weights(const Csr& g, std::span<const NodeId> nodes,
                               std::span<const NodeId> group_of, Context& ctx);

// For each prefix of distinct nodes, the weight of the edges, or of the arcs either way, between it
// and the rest. Costs what the nodes' ties cost.
Buffer<double> prefix_cuts(const Csr& g, std::span<const NodeId> order, Context& ctx);

// Approximate PageRank from distinct seeds, by pushing (Andersen, Chung and Lang, FOCS 2006), until
// each residual is below `tolerance` times the node's strength. Returns the seeds, then the other
// nodes reached, by falling rank over strength. The cost does not depend on the size of the graph.
Buffer<NodeId> rank_around(const Csr& g, std::span<const double> strengths,
                           std::span<const NodeId> seeds, double damping, double tolerance,
                           Context& ctx);

// The maximum flow's value, the nodes that the source still reaches, and how many reach the sink.
std::tuple<double, Buffer<NodeId>, NodeId> minimum_cut_sides(const Csr& g, NodeId source,
                                                             NodeId sink, Context& ctx);

}  // namespace tiekit::community
