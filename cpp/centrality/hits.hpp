// Hubs and authorities (Kleinberg, J. ACM 46(5), 1999): the limit of a = A'h, h = Aa from given
// hubs, reached by Lanczos on AA'.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// Returns the hubs and the authorities, each summing to 1. `tol` bounds the 1-norm of the change
// that one more plain step would make to the hubs. A count of iterations that is not negative runs
// that many plain steps instead. Throws ConvergenceError if Lanczos needs over `max_steps`.
std::tuple<Buffer<double>, Buffer<double>> hits(const Csr& g, std::span<const double> start,
                                                double tol, std::int64_t iterations,
                                                std::int64_t max_steps, Context& ctx);

}  // namespace tiekit
