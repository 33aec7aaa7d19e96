#include "centrality/salsa.hpp"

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

}  // namespace tiekit
