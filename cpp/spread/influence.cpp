#include "spread/influence.hpp"

#include "core/build.hpp"
#include "core/filled.hpp"
#include "core/strength.hpp"

namespace tiekit {
namespace {

// Lays the arcs of [first, last) on their targets' totals. Returns the highest, with its node.
// Out of line, so that the running maximum stays in a register.
[[gnu::noinline]] std::pair<NodeId, double> stack_chances(Influence influence, EdgeId first,
                                                          EdgeId last, double* starts,
                                                          double* totals) {
  NodeId heaviest = kNoNode;
  double most = 0;
  for (EdgeId arc = first; arc < last; ++arc) {
    const NodeId v = influence.g.target(arc);
    const double start = totals[v];
    const double total = start + influence.chance(arc);
    starts[arc] = start;
    totals[v] = total;
    if (total > most) [[unlikely]] {
      heaviest = v;
      most = total;
    }
  }
  return {heaviest, most};
}

}  // namespace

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
  for (EdgeId first = 0; first < g.num_arcs(); first += kGrain) {
    ctx.checkpoint();
    const EdgeId last = std::min(g.num_arcs(), first + kGrain);
    const auto [v, total] = stack_chances(influence, first, last, starts.data(), totals.data());
    if (total > most) std::tie(heaviest, most) = std::pair(v, total);
  }
  return {std::move(starts), heaviest, most};
}

}  // namespace tiekit
