// Krylov solvers for z = b + A (scale * z), the system behind PageRank and Katz centrality.
#pragma once

#include <span>

#include "linalg/sweep.hpp"

namespace tiekit {

// Returns a z whose residual, in the 1-norm, is about `tol` times its sum. `rate` is below 1, and
// bounds how fast the plain series converges. Conjugate gradients serve a symmetric A, and BiCGSTAB
// the rest. Either gives up when it falls behind the series, so treat z as a guess and verify it.
Buffer<double> estimate_series(const Sweep& a, std::span<const double> scale,
                               std::span<const double> b, double rate, double tol, Context& ctx);

}  // namespace tiekit
