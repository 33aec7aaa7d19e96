// Whether ties join like to like (Newman, Physical Review E 67, 026126, 2003). Each arc counts
// once, and a coefficient without variance is NaN.
#pragma once

#include <span>

#include "structure/degree.hpp"

namespace tiekit {

// `pairs` lists g's arcs, or just its edges if it has no self-loop.

// Pearson's correlation of x at the source and y at the target. An undirected graph has only x.
double arc_correlation(const Csr& g, std::span<const NodePair> pairs, std::span<const double> x,
                       std::span<const double> y, Context& ctx);

// The next two add up exactly.

double degree_correlation(const Csr& g, std::span<const NodePair> pairs, Counted at_source,
                          Counted at_target, bool has_loops, Context& ctx);

// `group` holds numbers below the node count.
double group_assortativity(const Csr& g, std::span<const NodePair> pairs,
                           std::span<const NodeId> group, Context& ctx);

// For each node, the sum over its arcs of the arc's value times x at its target.
Buffer<double> neighbor_sums(const Csr& g, std::span<const double> x, Context& ctx);

}  // namespace tiekit
