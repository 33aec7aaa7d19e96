#include <cmath>

#include "core/random.hpp"
#include "layout/layout.hpp"
#include "linalg/lanczos.hpp"
#include "linalg/sweep.hpp"
#include "traversal/components.hpp"

namespace tiekit {
namespace {

// Lanczos on 2I + D^-1/2 A D^-1/2, whose eigenvalues are positive, less the vectors found so far.
Buffer<Point> smoothest_modes(const Csr& g, Random random, Context& ctx) {
  const NodeId n = g.num_nodes();
  const Sweep sweep(g, ctx);
  std::vector<Buffer<double>> found(1, Buffer<double>(n));
  Buffer<double> scale(n);
  double total = 0;
  for (NodeId v = 0; v < n; ++v) total += g.row_sum(v);
  for (NodeId v = 0; v < n; ++v) {
    scale[v] = 1 / std::sqrt(g.row_sum(v));
    found[0][v] = std::sqrt(g.row_sum(v) / total);
  }
  const auto deflate = [&](double* x) {
    for (const Buffer<double>& known : found) {
      const double* const k = known.data();
      update_vectors(ctx, n, [=, along = dot(x, k, n, ctx)](auto i) { x[i] -= along * k[i]; });
    }
  };
  Buffer<double> scaled(n);
  const SymmetricOperator walk = [&](const double* x, double* y) {
    const double* const s = scale.data();
    update_vectors(ctx, n, [=, out = scaled.data()](auto i) { out[i] = s[i] * x[i]; });
    sweep.multiply(scaled.data(), y, ctx);
    update_vectors(ctx, n, [=](auto i) { y[i] = 2 * x[i] + s[i] * y[i]; });
    deflate(y);
  };
  for (int axis = 0; axis < 2; ++axis) {
    Buffer<double> start(n);
    for (double& entry : start) entry = random.uniform() - 0.5;
    deflate(start.data());
    found.push_back(
        largest_eigenpair(walk, std::move(start), 1e-8, 1000 + EdgeId{4} * n, ctx).vector);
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
