// R-MAT (Chakrabarti, Zhan and Faloutsos, SDM 2004): the first m distinct pairs of an endless
// stream. One table draw settles several levels of the recursion at once.
#include "generate/drawing.hpp"
#include "generate/generate.hpp"
#include "generate/pair_table.hpp"

namespace tiekit {
namespace {

// The chance of each cell of a 2^levels square, row by row.
std::vector<double> cell_chances(std::span<const double> quadrants, int levels) {
  std::vector<double> chances(std::size_t{1} << (2 * levels), 1.0);
  for (std::size_t cell = 0; cell < chances.size(); ++cell) {
    for (int bit = 0; bit < levels; ++bit) {
      chances[cell] *= quadrants[2 * ((cell >> (levels + bit)) & 1) + ((cell >> bit) & 1)];
    }
  }
  return chances;
}

}  // namespace

Buffer<NodePair> rmat(int scale, EdgeId m, std::span<const double> quadrants, bool directed,
                      std::uint64_t seed, Context& ctx) {
  if (m == 0) return {};
  const auto lookups = static_cast<int>(ceil_div(scale, m < kGrain ? 3 : 7));
  const auto levels = static_cast<int>(ceil_div(scale, lookups));
  const int spare = lookups * levels - scale;
  const AliasTable table(cell_chances(quadrants, levels), ctx);
  const std::int64_t grain = std::min(m + 64, kGrain / 4);
  const EdgeId patience = 100 * m + 10'000'000;

  PairSet seen(directed, m, ctx);
  Buffer<NodePair> edges;
  edges.reserve(m);
  Buffer<NodePair> batch;
  ctx.expect(m);
  for (EdgeId drawn = 0; std::ssize(edges) < m; drawn += std::ssize(batch)) {
    if (drawn > patience) {
      throw std::invalid_argument(
          "these quadrant chances repeat the same pairs too often to reach m distinct edges; "
          "lower m, raise scale or even out the chances");
    }
    const EdgeId before = std::ssize(edges);
    batch.resize(std::min<EdgeId>(ceil_div(m - before, grain), 128) * grain);
    parallel_ranges(ctx, std::ssize(batch), grain, [&](EdgeId first, EdgeId last, int /*worker*/) {
      Random random(seed, drawn + first);
      for (EdgeId i = first; i < last; ++i) {
        std::int64_t u = 0;
        std::int64_t v = 0;
        for (int lookup = 0; lookup < lookups; ++lookup) {
          const NodeId cell = table.draw(random);
          u = u << levels | cell >> levels;
          v = v << levels | (cell & ((1 << levels) - 1));
        }
        batch[i] = {static_cast<NodeId>(u >> spare), static_cast<NodeId>(v >> spare)};
      }
    });
    seen.insert_all(batch, [&](NodePair pair) {
      if (std::ssize(edges) < m) edges.push_back(pair);
    });
    ctx.advance(std::ssize(edges) - before);
  }
  return edges;
}

}  // namespace tiekit
