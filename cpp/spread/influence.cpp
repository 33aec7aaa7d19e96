#include "spread/influence.hpp"

#include "core/build.hpp"
#include "core/strength.hpp"
#include "core/trials.hpp"

namespace tiekit {

Csr in_shares(const Csr& g, Context& ctx) {
  const Buffer<double> totals = in_strengths(g, ctx);
  Buffer<double> shares(g.num_arcs());
  parallel_for(ctx, g.num_arcs(), [&](EdgeId arc) {
    const double total = totals[g.target(arc)];
    shares[arc] = total > 0 ? g.value(arc) / total : 0;
  });
  return g.with_values(std::move(shares));
}

Csr incoming_influence(const Csr& g, Context& ctx) {
  return g.directed() || !g.weighted() ? g.transposed(ctx) : transpose(g, ctx);
}

std::tuple<Buffer<double>, Buffer<double>> threshold_starts(const Csr& g, double common,
                                                            Context& ctx) {
  const Influence influence{g, common, {}};
  Buffer<double> starts(g.num_arcs());
  Buffer<double> totals(g.num_nodes(), 0.0);
  Pacer pacer;
  for (EdgeId arc = 0; arc < g.num_arcs(); ++arc) {
    pacer.spend(1, ctx);
    starts[arc] = totals[g.target(arc)];
    totals[g.target(arc)] += influence.chance(arc);
  }
  return {std::move(starts), std::move(totals)};
}

}  // namespace tiekit
