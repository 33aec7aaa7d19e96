// The walks x -> u -> v -> y, which stand in for common neighbours across a two-mode graph.
#pragma once

#include <span>

#include "links/overlap.hpp"

namespace tiekit {

// A row of n sums a source. A walk adds the product of its weights and of the shares of u and v.
Buffer<double> three_step_rows(const Csr& g, OverlapKind kind, std::span<const NodeId> sources,
                               Context& ctx);

// The same sum for each pair; here weights may be negative. With `detour`, for an undirected graph,
// the walks that take the pair's own edge are left out.
Buffer<double> three_step_scores(const Csr& g, OverlapKind kind, std::span<const NodePair> pairs,
                                 bool detour, Context& ctx);

}  // namespace tiekit
