// SALSA (Lempel and Moran, Computer Networks 33, 2000), in closed form.
#pragma once

#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// The hubs and the authorities; zeros if no arc has weight.
std::tuple<Buffer<double>, Buffer<double>> salsa(const Csr& g, Context& ctx);

}  // namespace tiekit
