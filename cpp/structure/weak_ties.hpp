// What a network loses with an edge (Granovetter 1973; Onnela et al., PNAS 104(18), 2007).
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// For each of `edges`, the share of its ends' other neighbours in a loop-free undirected graph that
// both have; NaN for a self-loop.
Buffer<double> overlaps(const Csr& g, std::span<const NodePair> edges, Context& ctx);

// For each edge of a loop-free undirected graph, the distance between its ends without it. None
// may be a bridge, whose search would cover a whole side.
Buffer<double> spans(const Csr& g, std::span<const NodePair> edges, Context& ctx);

// Before any of `edges` is removed and after each: the size of the largest component, and the sum
// of the other components' squared sizes. They are put back in reverse, into a union-find.
std::tuple<Buffer<NodeId>, Buffer<std::int64_t>> removal_curve(NodeId num_nodes,
                                                               std::span<const NodePair> edges,
                                                               Context& ctx);

}  // namespace tiekit
