// The lowest modes, after the constant one, of the normalised Laplacian of a connected, undirected
// graph without self-loops. They are found one at a time, in O(count n) memory.
#pragma once

#include <tuple>
#include <vector>

#include "core/csr.hpp"
#include "core/random.hpp"

namespace tiekit::community {

// Each mode, divided by the square roots of the strengths: those of the random walk.
std::vector<Buffer<double>> smoothest_modes(const Csr& g, int count, Random random, Context& ctx);

// The eigenvalues, and the modes end to end. Nothing unless g is a chain, a ring or a narrow strip.
std::tuple<Buffer<double>, Buffer<double>> thin_modes(const Csr& g, int count, Context& ctx);

}  // namespace tiekit::community
