// Eigenvector and Katz centrality: a node's score comes from the nodes that point to it.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// The largest eigenvalue, its vector as the limit from `start`, and whether the residual is within
// `tol` of the value. A directed graph gets `max_steps` of power iteration, from a positive start.
// An undirected one gets as many of Lanczos, which throws if they do not do. Some arc has a value
// above zero.
std::tuple<double, Buffer<double>, bool> leading_eigenvector(const Csr& g,
                                                             std::span<const double> start,
                                                             double tol, std::int64_t max_steps,
                                                             Context& ctx);

// The arcs of positive value that lie on cycles of such arcs. They alone decide the eigenvalues.
Csr cyclic_arcs(const Csr& g, Context& ctx);

// Solves x = alpha A'x + beta; `rate` is a guess at alpha times the largest eigenvalue. Also
// returns whether each node's equation holds to `tol`, and whether x proves that the series
// converges.
std::tuple<Buffer<double>, bool, bool> katz(const Csr& g, double alpha,
                                            std::span<const double> beta, double rate, double tol,
                                            std::int64_t max_steps, Context& ctx);

}  // namespace tiekit
