#include "centrality/ranking.hpp"

#include "centrality/pagerank.hpp"
#include "core/union_find.hpp"

namespace tiekit {
namespace {

// The walk keeps each group's share of the start, and spreads it over the group by strength.
Buffer<double> salsa_authorities(const Csr& g, Context& ctx) {
  const NodeId n = g.num_nodes();
  UnionFind cocited(n);
  Buffer<double> score(n, 0);
  for (NodeId u = 0; u < n; ++u) {
    if (u % 256 == 0) ctx.checkpoint();
    NodeId first = kNoNode;
    for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
      if (g.value(arc) == 0) continue;
      score[g.target(arc)] += g.value(arc);
      if (first == kNoNode) first = g.target(arc);
      cocited.unite(first, g.target(arc));
    }
  }
  Buffer<double> group_weight(n, 0);
  double authorities = 0;
  for (NodeId v = 0; v < n; ++v) {
    group_weight[cocited.find(v)] += score[v];
    authorities += score[v] > 0 ? 1 : 0;
  }
  for (NodeId v = 0; v < n; ++v) {
    if (score[v] == 0) continue;
    score[v] = score[v] / group_weight[cocited.find(v)] * (cocited.size(v) / authorities);
  }
  return score;
}

}  // namespace

std::tuple<Buffer<double>, Buffer<double>> salsa(const Csr& g, Context& ctx) {
  Buffer<double> authorities = salsa_authorities(g, ctx);
  Buffer<double> hubs = g.directed() ? salsa_authorities(g.transposed(ctx), ctx) : authorities;
  return {std::move(hubs), std::move(authorities)};
}

Buffer<double> pageranks(const Csr& g, double damping, std::span<const double> teleports,
                         double tol, Context& ctx) {
  const std::size_t n = g.num_nodes();
  Buffer<double> ranks(teleports.size());
  if (ranks.empty()) return ranks;
  const PageRank walk(g, damping, ctx);
  const auto count = static_cast<std::int64_t>(ranks.size() / n);
  const auto solve = [&](std::int64_t row, int /*worker*/) {
    std::ranges::copy(walk.solve(teleports.subspan(row * n, n), tol, ctx), &ranks[row * n]);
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

Buffer<NodePair> arcs_to_superiors(const Csr& g, std::span<const double> score, NodeId top,
                                   Context& ctx) {
  Buffer<NodePair> arcs;
  Buffer<NodeId> superiors;
  for (NodeId u = 0; u < g.num_nodes(); ++u) {
    if (u % 256 == 0) ctx.checkpoint();
    superiors.clear();
    for (const NodeId v : g.neighbors(u)) {
      if (score[v] > score[u]) superiors.push_back(v);
    }
    const auto kept = superiors.begin() + std::min<std::ptrdiff_t>(top, std::ssize(superiors));
    std::ranges::partial_sort(superiors, kept, {},
                              [&](NodeId v) { return std::pair(-score[v], v); });
    std::for_each(superiors.begin(), kept, [&](NodeId v) { arcs.push_back({u, v}); });
  }
  return arcs;
}

}  // namespace tiekit
