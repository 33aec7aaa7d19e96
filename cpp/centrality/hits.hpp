// Hubs and authorities (Kleinberg, J. ACM 46(5), 1999): the limit of a = A'h, h = Aa from uniform
// hubs, reached by Lanczos on AA'.
#pragma once

#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// Returns the hubs and the authorities, each summing to 1. `tol` bounds the 1-norm of the change
// that one more plain step would make to the hubs. A count of iterations that is not negative runs
// that many plain steps instead.
std::tuple<Buffer<double>, Buffer<double>> hits(const Csr& g, double tol, std::int64_t iterations,
                                                Context& ctx);

}  // namespace tiekit
