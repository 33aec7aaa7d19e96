// The walks x -> u -> v -> y, which stand in for common neighbours across a two-mode graph.
#pragma once

#include <span>

#include "links/overlap.hpp"

namespace tiekit {

// A row of n sums a source. A walk adds the product of its weights and of the shares of u and v.
Buffer<double> three_step_rows(const Csr& g, OverlapKind kind, std::span<const NodeId> sources,
                               Context& ctx);

}  // namespace tiekit
