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

  double correlation(EdgeId num_arcs) const {
    const auto count = static_cast<double>(num_arcs);
    const double spread = std::sqrt(xx - x * x / count) * std::sqrt(yy - y * y / count);
    return spread > 0 ? std::clamp((xy - x * y / count) / spread, -1.0, 1.0) : kNaN;
  }
};

// Measured from the ends of one arc, a constant is exactly 0 and a large offset costs no digits.
NodePair first_arc(const Csr& g) {
  const auto source = std::ranges::upper_bound(g.offsets(), 0) - g.offsets().begin() - 1;
  return {static_cast<NodeId>(source), g.target(0)};
}

}  // namespace

double arc_correlation(const Csr& g, std::span<const double> x, std::span<const double> y,
                       Context& ctx) {
  if (g.num_arcs() == 0) return kNaN;
  const double x_origin = x[first_arc(g).source];
  const double y_origin = y[first_arc(g).target];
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
  return sum.correlation(g.num_arcs());
}

double degree_correlation(const Csr& g, Counted at_source, Counted at_target, bool has_loops,
                          Context& ctx) {
  if (g.num_arcs() == 0) return kNaN;
  const bool directed = g.directed();
  const Buffer<EdgeId> source_degree = count_degrees(g, at_source, has_loops, ctx);
  Buffer<EdgeId> in_degree;
  Buffer<EdgeId> other_degree;
  if (directed) in_degree = count_degrees(g, Counted::kIn, has_loops, ctx);
  if (directed && at_target != Counted::kIn)
    other_degree = count_degrees(g, at_target, has_loops, ctx);
  const EdgeId* const x = source_degree.data();
  const EdgeId* const y = !directed ? x : (other_degree.empty() ? in_degree : other_degree).data();
  const EdgeId x_origin = x[first_arc(g).source];
  const EdgeId y_origin = y[first_arc(g).target];
  // Row sums as differences of one running sum: short rows would each cost a wrong guess.
  const std::vector<NodeId> bounds = balanced_bounds(g, kGrain / 8);
  const std::int64_t num_runs = std::ssize(bounds) - 1;
  constexpr std::int64_t kRunsPerTask = 32;
  return parallel_sum(
             ctx, ceil_div(num_runs, kRunsPerTask),
             [&](std::int64_t task) {
               Moments sum;
               Buffer<EdgeId> running;
               for (auto run = task * kRunsPerTask;
                    run < std::min(num_runs, (task + 1) * kRunsPerTask); ++run) {
                 const EdgeId first = g.begin(bounds[run]);
                 const auto targets = g.targets().subspan(first, g.begin(bounds[run + 1]) - first);
                 running.resize(targets.size() + 1);
                 EdgeId* at = running.data();
                 EdgeId total = *at = 0;
#pragma GCC unroll 4
                 for (const NodeId v : targets) *++at = total += y[v];
                 for (NodeId u = bounds[run]; u < bounds[run + 1]; ++u) {
                   const EdgeId arcs = g.end(u) - g.begin(u);
                   const auto ys = static_cast<double>(
                       running[g.end(u) - first] - running[g.begin(u) - first] - arcs * y_origin);
                   const auto leaving = static_cast<double>(arcs);
                   const double arriving = directed ? static_cast<double>(in_degree[u]) : leaving;
                   const auto own_x = static_cast<double>(x[u] - x_origin);
                   const auto own_y = static_cast<double>(y[u] - y_origin);
                   sum += {own_x * leaving, ys, own_x * own_x * leaving, own_y * own_y * arriving,
                           own_x * ys};
                 }
               }
               return sum;
             })
      .correlation(g.num_arcs());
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
