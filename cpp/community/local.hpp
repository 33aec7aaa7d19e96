// The nodes around some seeds, found without reading the rest of the graph.
#pragma once

#include <span>

#include "core/csr.hpp"

namespace tiekit::community {

// Approximate PageRank from distinct seeds, by pushing (Andersen, Chung and Lang, FOCS 2006), until
// each residual is below `tolerance` times the node's strength. Returns the seeds, then the other
// nodes reached, by falling rank over strength. The cost does not depend on the size of the graph.
// Of the nodes that never pushed, the seeds' neighbours may bring in `spare_arcs` more than the
// rest.
Buffer<NodeId> rank_around(const Csr& g, std::span<const double> strengths,
                           std::span<const NodeId> seeds, double damping, double tolerance,
                           double spare_arcs, Context& ctx);

// The distinct seeds, then others breadth first, until there are `count` or more, or none is left.
Buffer<NodeId> nearest_nodes(const Csr& g, std::span<const NodeId> seeds, NodeId count,
                             Context& ctx);

}  // namespace tiekit::community
