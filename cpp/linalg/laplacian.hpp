// The inverse of a graph's Laplacian with one node of each component grounded. Nodes of low degree
// are eliminated first, each replaced by a mesh among its neighbours; the caller inverts the dense
// core that is left. No step subtracts, so weights of very different sizes keep their digits.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// Takes an undirected graph with no loops. Returns, with nodes renamed by order of elimination:
//   the original name of each node;
//   for each eliminated node, one over its strength, or 0 for a ground;
//   the share of that strength on each of its arcs, which all lead to later nodes;
//   the core, as a graph of its own.
std::tuple<Buffer<NodeId>, Buffer<double>, Csr, Csr> eliminate_sparse_nodes(const Csr& g,
                                                                            Context& ctx);

// The inverse's diagonal and row sums, from only the entries on the arcs of `shares` (Takahashi,
// Fagan and Chen 1973).
std::tuple<Buffer<double>, Buffer<double>> inverse_diagonal(std::span<const double> resistance,
                                                            const Csr& shares,
                                                            std::span<const double> core_inverse,
                                                            Context& ctx);

// All n x n entries.
Buffer<double> whole_inverse(std::span<const double> resistance, const Csr& shares,
                             std::span<const double> core_inverse, Context& ctx);

}  // namespace tiekit
