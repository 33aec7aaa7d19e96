#include "centrality/many_pageranks.hpp"

#include "centrality/pagerank.hpp"

namespace tiekit {
Buffer<double> pageranks(const Csr& g, double damping, std::span<const double> teleports,
                         double tol, Context& ctx) {
  const std::size_t n = g.num_nodes();
  Buffer<double> ranks(teleports.size());
  if (ranks.empty()) return ranks;
  const PageRank walk(g, damping, ctx);
  const auto count = static_cast<std::int64_t>(ranks.size() / n);
  const auto solve = [&](std::int64_t row, int /*worker*/) {
    const Buffer<double> found = walk.solve(teleports.subspan(row * n, n), tol, ctx);
    parallel_for(ctx, n, [&](std::size_t v) { ranks[row * n + v] = found[v]; });
    ctx.advance();
  };
  ctx.expect(count);
  if (count >= ctx.threads()) {
    parallel_tasks(ctx, count, solve);
  } else {
    for (std::int64_t row = 0; row < count; ++row) solve(row, 0);
  }
  return ranks;
}

}  // namespace tiekit
