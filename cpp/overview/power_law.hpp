// The discrete power law of greatest likelihood, from the cut-off at which it fits best (Clauset,
// Shalizi and Newman, SIAM Review 51(4), 2009). Quadratic in the distinct values at worst.
#pragma once

#include <span>

#include "core/context.hpp"
#include "core/types.hpp"

namespace tiekit {

// Sample i is the rising values [bounds[i], bounds[i + 1]), each with its count. An `xmin` of 0 is
// chosen. Gives alpha, xmin, the tail's size and the Kolmogorov-Smirnov distance of each sample, or
// NaN where no cut-off leaves two distinct values (and, if it is chosen, ten points).
Buffer<double> fit_power_laws(std::span<const double> values, std::span<const double> counts,
                              std::span<const std::int64_t> bounds, double xmin, Context& ctx);

// The logarithm of each value's probability.
Buffer<double> power_law_log_chances(std::span<const double> values, double alpha, double xmin,
                                     Context& ctx);

}  // namespace tiekit
