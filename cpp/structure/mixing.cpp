#include "structure/mixing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "core/simd.hpp"

namespace tiekit {
namespace {

__extension__ using Wide = unsigned __int128;
using Degree = std::uint32_t;

// Adds up term(pair) over the pairs. One flat loop, since short rows would each cost a wrong guess.
template <class Term>
auto sum_over_pairs(std::span<const NodePair> pairs, Term term, Context& ctx) {
  return parallel_sum(ctx, ceil_div(std::ssize(pairs), kGrain), [&](std::int64_t task) {
    const auto rest = pairs.subspan(task * kGrain);
    const auto part = rest.first(std::min<std::int64_t>(std::ssize(rest), kGrain));
    std::array<decltype(term(NodePair{})), 4> sums{};
    std::size_t at = 0;
    for (; at + sums.size() <= part.size(); at += sums.size()) {
      for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += term(part[at + k]);
    }
    for (const NodePair& pair : part.subspan(at)) sums[0] += term(pair);
    return sums[0] + sums[1] + sums[2] + sums[3];
  });
}

double difference(Wide a, Wide b) {
  return a >= b ? static_cast<double>(a - b) : -static_cast<double>(b - a);
}

// `variances` is the product of the two.
double correlation(double covariance, double variances) {
  return variances > 0 ? std::clamp(covariance / std::sqrt(variances), -1.0, 1.0) : kNaN;
}

// A number at one end of each of `count` arcs, of which each node has `times`.
struct Spread {
  Spread(std::span<const double> values, std::span<const Degree> times, NodeId origin, double count)
      : offset(values.size()) {
    double largest = std::numeric_limits<double>::min();
    for (std::size_t v = 0; v < values.size(); ++v) {
      offset[v] = times[v] > 0 ? values[v] : values[origin];
      largest = std::max(largest, std::abs(offset[v]));
    }
    const double scale = std::ldexp(1.0, -std::ilogb(largest));
    for (std::size_t v = 0; v < values.size(); ++v) {
      offset[v] = offset[v] * scale - values[origin] * scale;
      sum += offset[v] * times[v];
      squares += offset[v] * offset[v] * times[v];
    }
    squares = std::max(0.0, squares - sum * sum / count);
  }

  // Measured from the origin's, a constant is exactly 0 and a large shift costs no digits. They are
  // scaled by a power of two, so that no square overflows.
  Buffer<double> offset;
  double sum = 0;
  double squares = 0;  // About the mean.
};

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

double arc_correlation(const Csr& g, std::span<const NodePair> pairs, std::span<const double> x,
                       std::span<const double> y, Context& ctx) {
  if (pairs.empty()) return kNaN;
  const auto count = static_cast<double>(g.num_arcs());
  const auto spread_at = [&](Counted end, std::span<const double> values, NodeId origin) {
    return Spread(values, count_degrees<Degree>(g, end, false, ctx), origin, count);
  };
  const Spread at_source = spread_at(Counted::kOut, x, pairs[0].source);
  std::optional<Spread> own;
  if (g.directed()) own = spread_at(Counted::kIn, y, pairs[0].target);
  const Spread& at_target = own ? *own : at_source;
  const auto product = [a = at_source.offset.data(), b = at_target.offset.data()](
                           const NodePair& pair) { return a[pair.source] * b[pair.target]; };
  const double xy =
      sum_over_pairs(pairs, product, ctx) * (count / static_cast<double>(pairs.size()));
  return correlation(xy - at_source.sum * at_target.sum / count,
                     at_source.squares * at_target.squares);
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
    return correlation(difference(xy * count, xs * ys),
                       difference(xx * count, xs * xs) * difference(yy * count, ys * ys));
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
