// Triangle counts and sums in a loop-free undirected graph, in O(m^1.5) at worst.
#pragma once

#include <span>

#include "core/csr.hpp"

namespace tiekit {

Buffer<std::int64_t> triangles(const Csr& g, Context& ctx);

// The share of each node's pairs of neighbours that are tied. With values, a pair weighs as much as
// the node's two ties to it (Barrat et al. 2004).
Buffer<double> clustering(const Csr& g, Context& ctx);

// Three times the triangles over the paths of two edges; 0 without any.
double transitivity(const Csr& g, Context& ctx);

// For each arc, the number of neighbours that its ends share.
Buffer<NodeId> common_neighbors(const Csr& g, Context& ctx);

// For each node u, the sum over its triangles (u, v, w) of near(u, v) near(u, w) far(v, w). Both
// hold one value for each arc of g, and `far` is symmetric.
Buffer<double> triangle_products(const Csr& g, std::span<const double> near,
                                 std::span<const double> far, Context& ctx);

}  // namespace tiekit
