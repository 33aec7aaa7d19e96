#include "centrality/spectral.hpp"

#include <cmath>

#include "linalg/lanczos.hpp"
#include "linalg/series.hpp"
#include "traversal/strong_components.hpp"

namespace tiekit {
namespace {

using Leading = std::tuple<double, Buffer<double>, bool>;

// Adding a share of x to each product damps the oscillation of a periodic graph.
Leading by_shifted_powers(const Sweep& a, Buffer<double> vector, double tol, std::int64_t max_steps,
                          Context& ctx) {
  constexpr double kShift = 0.15;
  // Entries stay positive, so a stronger component that lags behind is never lost.
  constexpr double kFloor = 1e-280;
  constexpr double kRatioSlack = 1 + 1e-4;
  const NodeId n = a.size();
  Buffer<double> product(n);
  double* const x = vector.data();
  double* const y = product.data();
  double value = 0;
  for (std::int64_t step = 0; step < max_steps; ++step) {
    const auto dots =
        a.multiply(x, y, ctx, [=](std::int64_t i) { return Sums<2>{x[i] * x[i], x[i] * y[i]}; });
    const double before = std::exchange(value, dots[1] / dots[0]);
    if (!(value > 1e-100)) break;
    const double inverse = 1 / value;
    const double shrink = 1 / ((1 + kShift) * std::sqrt(dots[0]));
    const auto left = sum_vectors(ctx, n, [=](std::int64_t i) {
      const double image = y[i] * inverse;
      const double residual = image - x[i];
      // A small residual fits any eigenvalue. That no entry outgrows this one shows it is the
      // largest.
      const double outgrows = image > kRatioSlack * x[i] ? 1.0 : 0.0;
      const double next = (image + kShift * x[i]) * shrink;
      x[i] = next > kFloor ? next : kFloor;
      return Sums<2>{residual * residual, outgrows};
    });
    // Where the scores drain into sinks, the residual is small too, but the value keeps falling.
    const bool largest = left[1] == 0 && before < kRatioSlack * value;
    if (largest && left[0] <= tol * tol * dots[0]) return {value, std::move(vector), true};
  }
  return {value, std::move(vector), false};
}

Csr keep_arcs(const Csr& g, Context& ctx, auto wanted) {
  Buffer<EdgeId> offsets{0};
  Buffer<NodeId> targets;
  Buffer<double> values;
  for (NodeId u = 0; u < g.num_nodes(); ++u) {
    if (u % 1024 == 0) ctx.checkpoint();
    for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
      if (!wanted(u, arc)) continue;
      targets.push_back(g.target(arc));
      if (g.weighted()) values.push_back(g.value(arc));
    }
    offsets.push_back(std::ssize(targets));
  }
  return {std::move(offsets), std::move(targets), std::move(values), g.directed()};
}

}  // namespace

Leading leading_eigenvector(const Csr& g, std::span<const double> start, double tol,
                            std::int64_t max_steps, Context& ctx) {
  // Squares of very large or small weights would leave the range of a double.
  const double unit = g.weighted() ? std::ranges::max(g.values()) : 1;
  if (unit > 1e30 || unit < 1e-30) {
    Buffer<double> values(g.values().begin(), g.values().end());
    for (double& value : values) value /= unit;
    Leading found =
        leading_eigenvector(g.with_values(std::move(values)), start, tol, max_steps, ctx);
    std::get<0>(found) *= unit;
    return found;
  }
  const Sweep a(g.transposed(ctx), ctx);
  Buffer<double> vector(start.begin(), start.end());
  if (g.directed()) return by_shifted_powers(a, std::move(vector), tol, max_steps, ctx);
  const auto apply = [&](const double* x, double* y) { a.multiply(x, y, ctx); };
  Eigenpair pair = largest_eigenpair(apply, std::move(vector), tol, max_steps, ctx);
  for (double& entry : pair.vector) entry = entry > 0 ? entry : 0.0;
  return {pair.value, std::move(pair.vector), true};
}

Csr cyclic_arcs(const Csr& g, Context& ctx) {
  const Csr positive =
      keep_arcs(g, ctx, [&](NodeId /*u*/, EdgeId arc) { return g.value(arc) > 0; });
  const Buffer<NodeId> component = strong_components_sinks_first(positive, ctx);
  return keep_arcs(positive, ctx, [&](NodeId u, EdgeId arc) {
    return component[u] == component[positive.target(arc)];
  });
}

std::tuple<Buffer<double>, bool, bool> katz(const Csr& g, double alpha,
                                            std::span<const double> beta, double rate, double tol,
                                            std::int64_t max_steps, Context& ctx) {
  const NodeId n = g.num_nodes();
  const Sweep a(g.transposed(ctx), ctx);
  // The solver bounds the mean residual, and the steps below bound each node's.
  Buffer<double> scores = estimate_series(a, Buffer<double>(n, alpha), beta, rate, tol / 64, ctx);
  Buffer<double> next(n);
  const double* const b = beta.data();
  const double typical =
      sum_vectors(ctx, n, [=](std::int64_t i) { return Sums<1>{std::abs(b[i])}; })[0] / n;
  for (std::int64_t step = 0; step < max_steps; ++step) {
    const double* const x = scores.data();
    double* const y = next.data();
    const auto found = a.multiply(x, y, ctx, [=](std::int64_t i) {
      const double passed = alpha * y[i];
      y[i] = passed + b[i];
      const double off = std::abs(y[i] - x[i]) <= tol * (std::abs(x[i]) + typical) ? 0.0 : 1.0;
      // If a positive x shrinks everywhere, every eigenvalue of alpha A is below 1.
      const double grows = std::abs(passed) < (1 - 1e-9) * x[i] ? 0.0 : 1.0;
      return Sums<3>{off, grows, std::abs(y[i])};
    });
    scores.swap(next);
    if (!std::isfinite(found[2])) break;
    if (found[0] == 0) return {std::move(scores), true, found[1] == 0};
  }
  return {std::move(scores), false, false};
}

}  // namespace tiekit
