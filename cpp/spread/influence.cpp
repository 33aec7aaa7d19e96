#include "spread/influence.hpp"

#include "core/build.hpp"
#include "core/filled.hpp"
#include "core/strength.hpp"
#include "core/trials.hpp"

namespace tiekit {

Csr in_shares(const Csr& g, Context& ctx) {
  const bool by_degree = !g.directed() && !g.weighted();
  const Buffer<double> totals = by_degree ? Buffer<double>() : in_strengths(g, ctx);
  Buffer<double> shares(g.num_arcs());
  parallel_for(ctx, g.num_arcs(), [&](EdgeId arc) {
    const double total = by_degree ? g.degree(g.target(arc)) : totals[g.target(arc)];
    shares[arc] = total > 0 ? g.value(arc) / total : 0;
  });
  return g.with_values(std::move(shares));
}

Csr incoming_influence(const Csr& g, Context& ctx) {
  return g.directed() || !g.weighted() ? g.transposed(ctx) : transpose(g, ctx);
}

std::tuple<Buffer<double>, NodeId, double> threshold_starts(const Csr& g, double common,
                                                            Context& ctx) {
  const Influence influence{g, common, {}};
  Buffer<double> starts(g.num_arcs());
  // With few arcs, only their targets' totals are ever touched.
  const bool few = g.num_arcs() < g.num_nodes() / 8;
  Buffer<double> totals = few ? Buffer<double>(g.num_nodes()) : filled(g.num_nodes(), 0.0, ctx);
  for (const NodeId v : g.targets().first(few ? g.num_arcs() : 0)) totals[v] = 0;
  NodeId heaviest = kNoNode;
  double most = 0;
  Pacer pacer;
  for (EdgeId arc = 0; arc < g.num_arcs(); ++arc) {
    pacer.spend(1, ctx);
    const NodeId v = g.target(arc);
    starts[arc] = totals[v];
    totals[v] += influence.chance(arc);
    if (totals[v] > most) [[unlikely]] {
      heaviest = v;
      most = totals[v];
    }
  }
  return {std::move(starts), heaviest, most};
}

}  // namespace tiekit
