// Solves (D - gamma A) x = b for many right-hand sides, up to sixteen to a sweep of the graph.
// Katz, rooted PageRank, hitting times and the vote of neighbours are all of this form.
#pragma once

#include "core/csr.hpp"

namespace tiekit {

// D is positive and diagonal, and gamma A / D has a spectral radius below 1. `sides` and the result
// hold one row of n for each system, and no row's bits depend on the others. Undirected graphs use
// conjugate gradients; directed ones add up the series, and need b >= 0.
Buffer<double> solve_walks(const Csr& g, std::span<const double> diagonal, double gamma,
                           std::span<const double> sides, double tolerance, Context& ctx);

// The nodes within `hops` of some sources if they are few, and else none.
Buffer<NodeId> few_nearby(const Csr& g, std::span<const NodeId> sources, NodeId hops, Context& ctx);

}  // namespace tiekit
