// Independent edges by geometric skipping (Batagelj and Brandes, Phys. Rev. E 71, 2005).
// O(n + m + patches).
#include "generate/drawing.hpp"
#include "generate/generate.hpp"

namespace tiekit {
namespace {

// Some rows of a patch.
struct Strip {
  NodeId first_row, last_row, first_column, last_column;
  bool diagonal;
  double chance;
};

void draw_strip(const Strip& strip, bool directed, Random& random, std::vector<NodePair>& pairs,
                Context& ctx) {
  Pacer pacer;
  const bool triangle = strip.diagonal && !directed;
  const double mean_gap = -1 / std::log1p(-strip.chance);
  const std::int64_t width = strip.last_column - strip.first_column - strip.diagonal;
  if (width <= 0) return;
  std::int64_t row = strip.first_row;
  std::int64_t column = -1;
  while (true) {
    pacer.spend(1, ctx);
    const double gap = random.exponential() * mean_gap;
    if (!(gap < 0x1p62)) return;
    column += 1 + static_cast<std::int64_t>(gap);
    if (triangle) {
      while (row < strip.last_row && column >= row - strip.first_column) {
        column -= row++ - strip.first_column;
      }
    } else if (column >= width) {
      row += column / width;
      column %= width;
    }
    if (row >= strip.last_row) return;
    const auto u = static_cast<NodeId>(row);
    const auto v = static_cast<NodeId>(strip.first_column + column);
    pairs.push_back(triangle ? NodePair{v, u} : NodePair{u, v + (strip.diagonal && v >= u)});
  }
}

}  // namespace

Buffer<NodePair> independent_pairs(std::span<const NodePair> rows,
                                   std::span<const NodePair> columns,
                                   std::span<const double> chances, bool directed,
                                   std::uint64_t seed, Context& ctx) {
  std::vector<Strip> strips;
  std::vector<std::size_t> bounds{0};
  double work = 0;
  for (std::size_t patch = 0; patch < chances.size(); ++patch) {
    const auto [top, bottom] = rows[patch];
    const auto [left, right] = columns[patch];
    const double per_row = chances[patch] * (right - left);
    if (per_row == 0) continue;
    const auto height = static_cast<std::int64_t>(std::clamp(kGrain / per_row, 1.0, 0x1p24));
    for (std::int64_t row = top; row < bottom; row += height) {
      const auto last = static_cast<NodeId>(std::min<std::int64_t>(row + height, bottom));
      strips.push_back({static_cast<NodeId>(row), last, left, right, top == left, chances[patch]});
      work += 1 + per_row * static_cast<double>(last - row);
      if (2 * work >= kGrain) {
        bounds.push_back(strips.size());
        work = 0;
      }
    }
  }
  if (bounds.back() < strips.size()) bounds.push_back(strips.size());
  return gather_pairs(ctx, std::ssize(bounds) - 1, [&](std::int64_t task, auto& pairs) {
    Random random(seed, task);
    for (std::size_t s = bounds[task]; s < bounds[task + 1]; ++s) {
      draw_strip(strips[s], directed, random, pairs, ctx);
    }
  });
}

// Given its size, G(n, p) is uniform; so draw a few edges too many and drop a uniform surplus.
Buffer<NodePair> uniform_pairs(NodeId n, EdgeId m, bool directed, std::uint64_t seed,
                               Context& ctx) {
  if (m == 0) return {};
  const double possible = n * (n - 1.0) / (directed ? 1 : 2);
  const auto wanted = static_cast<double>(m);
  const double chance = std::min(1.0, (wanted + 4 * std::sqrt(wanted)) / possible);
  const NodePair all{0, n};
  Random random(seed);
  Buffer<NodePair> pairs;
  while (std::ssize(pairs) < m) {
    pairs = independent_pairs({&all, 1}, {&all, 1}, {&chance, 1}, directed, random.bits(), ctx);
  }
  for (; std::ssize(pairs) > m; pairs.pop_back()) pairs[random.below(pairs.size())] = pairs.back();
  return pairs;
}

}  // namespace tiekit
