#include "core/strength.hpp"

namespace tiekit {

Buffer<double> out_strengths(const Csr& g, Context& ctx) {
  Buffer<double> strength(g.num_nodes());
  parallel_nodes(ctx, g, [&](NodeId v, int /*worker*/) {
    double sum = 0;
    EdgeId loop = kNoArc;
    for (EdgeId arc = g.begin(v), last = g.end(v); arc < last; ++arc) {
      sum += g.value(arc);
      loop = g.target(arc) == v ? arc : loop;
    }
    strength[v] = sum + (loop == kNoArc || g.directed() ? 0 : g.value(loop));
  });
  return strength;
}

Buffer<double> in_strengths(const Csr& g, Context& ctx) {
  if (!g.directed()) return out_strengths(g, ctx);
  Buffer<double> strength(g.num_nodes(), 0);
  for (EdgeId arc = 0; arc < g.num_arcs(); ++arc) {
    if (arc % kGrain == 0) ctx.checkpoint();
    strength[g.target(arc)] += g.value(arc);
  }
  return strength;
}

}  // namespace tiekit
