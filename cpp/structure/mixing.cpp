#include "structure/mixing.hpp"

#include <algorithm>
#include <cmath>

#include "core/simd.hpp"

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

__extension__ using Wide = unsigned __int128;
using Degree = std::uint32_t;

// Adds up term(pair) over the pairs. One flat loop, since short rows would each cost a wrong guess.
template <class Term>
auto sum_over_pairs(std::span<const NodePair> pairs, Term term, Context& ctx) {
  constexpr std::int64_t kPairsPerTask = kGrain;
  return parallel_sum(ctx, ceil_div(std::ssize(pairs), kPairsPerTask), [&](std::int64_t task) {
    const auto rest = pairs.subspan(task * kPairsPerTask);
    decltype(term(NodePair{})) sum = 0;
#pragma GCC unroll 4
    for (const NodePair& pair : rest.first(std::min(std::ssize(rest), kPairsPerTask))) {
      sum += term(pair);
    }
    return sum;
  });
}

double difference(Wide a, Wide b) {
  return a >= b ? static_cast<double>(a - b) : -static_cast<double>(b - a);
}

// The exact sums of a degree and of its square, with each node counted `times`.
template <class Sum>
std::pair<Wide, Wide> power_sums(std::span<const Degree> degree, std::span<const Degree> times) {
  return with_simd([&]<SimdLevel>() TIEKIT_INLINE {
    Sum sum = 0;
    Sum squares = 0;
    for (std::size_t v = 0; v < degree.size(); ++v) {
      const auto own = static_cast<std::uint64_t>(degree[v]);
      const std::uint64_t share = own * static_cast<std::uint64_t>(times[v]);
      sum += share;
      squares += Sum{share} * own;
    }
    return std::pair<Wide, Wide>{sum, squares};
  });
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

double degree_correlation(const Csr& g, std::span<const NodePair> pairs, Counted at_source,
                          Counted at_target, bool has_loops, Context& ctx) {
  if (pairs.empty()) return kNaN;
  const bool directed = g.directed();
  const Buffer<Degree> leaving = count_degrees<Degree>(g, Counted::kOut, false, ctx);
  Buffer<Degree> arriving;
  Buffer<Degree> all;
  if (directed) arriving = count_degrees<Degree>(g, Counted::kIn, false, ctx);
  const auto degrees = [&](Counted counted) -> const Buffer<Degree>& {
    if (directed ? counted == Counted::kOut : !has_loops) return leaving;
    if (directed && counted == Counted::kIn) return arriving;
    if (all.empty()) all = count_degrees<Degree>(g, Counted::kAll, has_loops, ctx);
    return all;
  };
  const std::span<const Degree> x = degrees(at_source);
  const std::span<const Degree> y = degrees(at_target);
  const auto count = static_cast<Wide>(g.num_arcs());
  const auto correlate = [&]<class Sum>(Sum /*wide enough*/) {
    const auto product = [x, y](const NodePair& pair) -> Sum {
      return static_cast<std::uint64_t>(x[pair.source]) *
             static_cast<std::uint64_t>(y[pair.target]);
    };
    const Wide xy = sum_over_pairs(pairs, product, ctx) * (count / pairs.size());
    const auto [xs, xx] = power_sums<Sum>(x, leaving);
    const auto [ys, yy] = directed ? power_sums<Sum>(y, arriving) : std::pair{xs, xx};
    const double spread =
        std::sqrt(difference(xx * count, xs * xs) * difference(yy * count, ys * ys));
    return spread > 0 ? std::clamp(difference(xy * count, xs * ys) / spread, -1.0, 1.0) : kNaN;
  };
  const Wide largest_degree = 2 * static_cast<Wide>(g.num_nodes());
  const bool narrow = (largest_degree * largest_degree * count) >> 64 == 0;
  return narrow ? correlate(std::uint64_t{}) : correlate(Wide{});
}

double group_assortativity(const Csr& g, std::span<const NodePair> pairs,
                           std::span<const NodeId> group, Context& ctx) {
  if (pairs.empty()) return kNaN;
  NodeId last_group = 0;
  for (const NodeId own : group) last_group = std::max(last_group, own);
  Buffer<EdgeId> leaving(last_group + 1, 0);
  for (NodeId v = 0; v < g.num_nodes(); ++v) leaving[group[v]] += g.degree(v);
  const auto is_inside = [group](const NodePair& pair) -> EdgeId {
    return group[pair.source] == group[pair.target];
  };
  const Wide inside =
      Wide(sum_over_pairs(pairs, is_inside, ctx)) * (g.num_arcs() / std::ssize(pairs));
  Wide by_chance = 0;
  if (g.directed()) {
    const auto of_target = [group, sizes = leaving.data()](const NodePair& pair) -> Wide {
      return static_cast<std::uint64_t>(sizes[group[pair.target]]);
    };
    by_chance = sum_over_pairs(pairs, of_target, ctx);
  } else {
    for (const EdgeId arcs : leaving) by_chance += Wide(arcs) * arcs;
  }
  const auto arcs = static_cast<Wide>(g.num_arcs());
  if (arcs * arcs == by_chance) return kNaN;
  return difference(inside * arcs, by_chance) / difference(arcs * arcs, by_chance);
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
