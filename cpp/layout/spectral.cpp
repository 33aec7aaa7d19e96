#include <cmath>
#include <numeric>

#include "core/random.hpp"
#include "core/strength.hpp"
#include "layout/layout.hpp"
#include "linalg/band.hpp"
#include "linalg/lanczos.hpp"
#include "linalg/sweep.hpp"
#include "traversal/components.hpp"

namespace tiekit {
namespace {

// Lanczos, less the vectors found so far, on a matrix whose largest eigenvalues are positive and
// belong to the smoothest modes: 2I + D^-1/2 A D^-1/2, or in a thin graph D^1/2 (D - A)⁻¹ D^1/2.
Buffer<Point> smoothest_modes(const Csr& g, Random random, Context& ctx) {
  const NodeId n = g.num_nodes();
  const Buffer<double> strengths = out_strengths(g, ctx);
  const double total = std::accumulate(strengths.begin(), strengths.end(), 0.0);
  std::vector<Buffer<double>> found(1, Buffer<double>(n));
  Buffer<double> scale(n);
  parallel_for(ctx, n, [&](NodeId v) {
    scale[v] = 1 / std::sqrt(strengths[v]);
    found[0][v] = std::sqrt(strengths[v] / total);
  });
  const auto deflate = [&](double* x) {
    for (const Buffer<double>& known : found) {
      const double* const k = known.data();
      update_vectors(ctx, n, [=, along = dot(x, k, n, ctx)](auto i) { x[i] -= along * k[i]; });
    }
  };
  const double* const s = scale.data();
  const Sweep sweep(g, ctx);
  Buffer<double> scaled(n);
  SymmetricOperator matrix = [&](const double* x, double* y) {
    update_vectors(ctx, n, [=, out = scaled.data()](auto i) { out[i] = s[i] * x[i]; });
    sweep.multiply(scaled.data(), y, ctx);
    update_vectors(ctx, n, [=](auto i) { y[i] = 2 * x[i] + s[i] * y[i]; });
    deflate(y);
  };
  std::optional<BandMatrix> band = BandMatrix::of_thin(g, ctx);
  Buffer<double> diagonal = strengths;
  // Just enough to make D - A regular. It shifts every eigenvalue alike.
  for (double& entry : diagonal) entry *= 1 + 1e-13;
  if (band && band->factor(diagonal, 0, ctx)) {
    matrix = [&](const double* x, double* y) {
      std::copy_n(x, n, y);
      deflate(y);
      update_vectors(ctx, n, [=](auto i) { y[i] /= s[i]; });
      band->solve(y, ctx);
      update_vectors(ctx, n, [=](auto i) { y[i] /= s[i]; });
      deflate(y);
    };
  }
  for (int axis = 0; axis < 2; ++axis) {
    Buffer<double> start(n);
    for (double& entry : start) entry = random.uniform() - 0.5;
    deflate(start.data());
    found.push_back(
        largest_eigenpair(matrix, std::move(start), 1e-8, 1000 + EdgeId{4} * n, ctx).vector);
  }
  Buffer<Point> points(n);
  for (NodeId v = 0; v < n; ++v) points[v] = {scale[v] * found[1][v], scale[v] * found[2][v]};
  return points;
}

}  // namespace

Buffer<double> spectral_layout(const Csr& g, std::uint64_t seed, Context& ctx) {
  const auto draw = [&](const Csr& part, std::span<const NodeId> nodes) {
    return smoothest_modes(part, Random(seed, nodes[0]), ctx);
  };
  return draw_apart(g, weak_components(g, ctx), kComponentGrowth, draw, ctx);
}

}  // namespace tiekit
