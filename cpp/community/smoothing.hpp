// A Chebyshev polynomial of M⁻¹(D - A), which brings out a graph's smoothest modes.
// Sixteen vectors go through the graph at once.
#pragma once

#include <span>

#include "core/csr.hpp"

namespace tiekit::community {

// `vectors` has a row for each node and a multiple of 16 columns. The masses are at least the
// strengths, so that the eigenvalues lie from 0 to 2. Modes above `cutoff` do not grow, and those
// below it grow the more the lower they lie. Takes an undirected graph without self-loops.
Buffer<double> smooth(const Csr& g, std::span<const double> strengths,
                      std::span<const double> masses, std::span<const double> vectors,
                      double cutoff, int degree, Context& ctx);

}  // namespace tiekit::community
