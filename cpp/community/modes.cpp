#include "community/modes.hpp"

#include <cmath>
#include <numeric>

#include "core/strength.hpp"
#include "core/trials.hpp"
#include "linalg/band.hpp"
#include "linalg/lanczos.hpp"
#include "linalg/sweep.hpp"

namespace tiekit::community {
namespace {

// Just enough to make D - A regular. It shifts every eigenvalue alike.
constexpr double kShift = 1e-13;

std::optional<BandMatrix> factored(std::optional<BandMatrix> band,
                                   std::span<const double> strengths, Context& ctx) {
  if (!band) return band;
  Buffer<double> diagonal(strengths.size());
  parallel_for(ctx, diagonal.size(),
               [&](std::size_t v) { diagonal[v] = strengths[v] * (1 + kShift); });
  if (!band->factor(diagonal, 0, ctx)) band.reset();
  return band;
}

// Lanczos, less the vectors found so far, on a matrix whose largest eigenvalues are positive and
// belong to the smoothest modes: 2I + D^-1/2 A D^-1/2, or given its band D^1/2 (D - A)⁻¹ D^1/2.
std::vector<Eigenpair> top_pairs(const Csr& g, std::span<const double> strengths,
                                 std::optional<BandMatrix> band, int count, Random random,
                                 Context& ctx) {
  const NodeId n = g.num_nodes();
  const double total = std::accumulate(strengths.begin(), strengths.end(), 0.0);
  std::vector<Eigenpair> found(1);
  found[0].vector.resize(n);
  Buffer<double> scale(n);
  parallel_for(ctx, n, [&](NodeId v) {
    scale[v] = 1 / std::sqrt(strengths[v]);
    found[0].vector[v] = std::sqrt(strengths[v] / total);
  });
  const auto deflate = [&](double* x) {
    for (const Eigenpair& known : found) {
      const double* const k = known.vector.data();
      update_vectors(ctx, n, [=, along = dot(x, k, n, ctx)](auto i) { x[i] -= along * k[i]; });
    }
  };
  const double* const s = scale.data();
  const Sweep sweep(g, ctx);
  Buffer<double> scaled(n);
  const SymmetricOperator matrix = [&](const double* x, double* y) {
    if (band) {
      update_vectors(ctx, n, [=](auto i) { y[i] = x[i]; });
      deflate(y);
      update_vectors(ctx, n, [=](auto i) { y[i] /= s[i]; });
      band->solve(y, ctx);
      update_vectors(ctx, n, [=](auto i) { y[i] /= s[i]; });
    } else {
      update_vectors(ctx, n, [=, out = scaled.data()](auto i) { out[i] = s[i] * x[i]; });
      sweep.multiply(scaled.data(), y, ctx);
      update_vectors(ctx, n, [=](auto i) { y[i] = 2 * x[i] + s[i] * y[i]; });
    }
    deflate(y);
  };
  Pacer pacer;
  for (int mode = 0; mode < count; ++mode) {
    Buffer<double> start(n);
    for (NodeId v = 0; v < n; ++v, pacer.spend(1, ctx)) start[v] = random.uniform() - 0.5;
    deflate(start.data());
    found.push_back(largest_eigenpair(matrix, std::move(start), 1e-8, 1000 + EdgeId{4} * n, ctx));
  }
  found.erase(found.begin());
  return found;
}

}  // namespace

std::vector<Buffer<double>> smoothest_modes(const Csr& g, int count, Random random, Context& ctx) {
  const Buffer<double> strengths = out_strengths(g, ctx);
  auto band = factored(BandMatrix::of_thin(g, ctx), strengths, ctx);
  std::vector<Buffer<double>> modes;
  for (Eigenpair& pair : top_pairs(g, strengths, std::move(band), count, random, ctx)) {
    parallel_for(ctx, g.num_nodes(),
                 [&](NodeId v) { pair.vector[v] *= 1 / std::sqrt(strengths[v]); });
    modes.push_back(std::move(pair.vector));
  }
  return modes;
}

std::tuple<Buffer<double>, Buffer<double>> thin_modes(const Csr& g, int count, Context& ctx) {
  // Past this, solving for all modes together is quicker.
  constexpr NodeId kWidest = 8;
  const NodeId n = g.num_nodes();
  std::optional<BandMatrix> band = BandMatrix::of_thin(g, ctx);
  if (!band || band->length() < n / kWidest) return {};
  const Buffer<double> strengths = out_strengths(g, ctx);
  band = factored(std::move(band), strengths, ctx);
  if (!band) return {};
  Buffer<double> values;
  Buffer<double> modes(EdgeId{count} * n);
  for (const Eigenpair& pair : top_pairs(g, strengths, std::move(band), count, Random(0), ctx)) {
    double* const mode = &modes[values.size() * n];
    parallel_for(ctx, n, [&](NodeId v) { mode[v] = pair.vector[v]; });
    values.push_back(1 / pair.value - kShift);
  }
  return {std::move(values), std::move(modes)};
}

}  // namespace tiekit::community
