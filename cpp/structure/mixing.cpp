#include "structure/mixing.hpp"

#include <algorithm>
#include <cmath>

namespace tiekit {
namespace {

struct Moments {
  double x = 0;
  double y = 0;
  double xx = 0;
  double yy = 0;
  double xy = 0;

  Moments& operator+=(const Moments& other) {
    x += other.x;
    y += other.y;
    xx += other.xx;
    yy += other.yy;
    xy += other.xy;
    return *this;
  }
};

}  // namespace

double arc_correlation(const Csr& g, std::span<const double> x, std::span<const double> y,
                       Context& ctx) {
  if (g.num_arcs() == 0) return kNaN;
  // Measured from the ends of one arc, a constant is exactly 0 and a large offset costs no digits.
  const double x_origin = x[std::ranges::upper_bound(g.offsets(), 0) - g.offsets().begin() - 1];
  const double y_origin = y[g.target(0)];
  const Moments sum = sum_over_nodes(ctx, g, [&](NodeId u) {
    double ys = 0;
    double squares = 0;
    for (const NodeId v : g.neighbors(u)) {
      ys += y[v] - y_origin;
      squares += (y[v] - y_origin) * (y[v] - y_origin);
    }
    const double own = x[u] - x_origin;
    return Moments{own * g.degree(u), ys, own * own * g.degree(u), squares, own * ys};
  });
  const auto count = static_cast<double>(g.num_arcs());
  const double spread =
      std::sqrt(sum.xx - sum.x * sum.x / count) * std::sqrt(sum.yy - sum.y * sum.y / count);
  return spread > 0 ? std::clamp((sum.xy - sum.x * sum.y / count) / spread, -1.0, 1.0) : kNaN;
}

double group_assortativity(const Csr& g, std::span<const NodeId> group, Context& ctx) {
  Buffer<EdgeId> leaving(g.num_nodes(), 0);
  for (NodeId v = 0; v < g.num_nodes(); ++v) leaving[group[v]] += g.degree(v);
  const auto inside = static_cast<double>(sum_over_nodes(ctx, g, [&](NodeId u) {
    return std::ranges::count(g.neighbors(u), group[u], [&](NodeId v) { return group[v]; });
  }));
  const auto arcs = static_cast<double>(g.num_arcs());
  const double by_chance = sum_over_nodes(ctx, g, [&](NodeId u) {
    if (!g.directed()) return g.degree(u) * static_cast<double>(leaving[group[u]]);
    EdgeId sum = 0;
    for (const NodeId v : g.neighbors(u)) sum += leaving[group[v]];
    return static_cast<double>(sum);
  });
  if (std::ranges::find(leaving, g.num_arcs()) != leaving.end() && inside == arcs) return kNaN;
  return (inside * arcs - by_chance) / (arcs * arcs - by_chance);
}

Buffer<double> neighbor_sums(const Csr& g, std::span<const double> x, Context& ctx) {
  Buffer<double> sums(g.num_nodes());
  parallel_nodes(ctx, g, [&](NodeId u, int /*worker*/) {
    double sum = 0;
    for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) sum += g.value(arc) * x[g.target(arc)];
    sums[u] = sum;
  });
  return sums;
}

}  // namespace tiekit
