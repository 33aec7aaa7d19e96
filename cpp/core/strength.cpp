#include "core/strength.hpp"

namespace tiekit {

Buffer<double> out_strengths(const Csr& g, Context& ctx) {
  Buffer<double> strength(g.num_nodes());
  parallel_nodes(ctx, g, [&](NodeId v, int /*worker*/) {
    const EdgeId loop = g.directed() ? kNoArc : g.find_arc(v, v);
    strength[v] = g.row_sum(v) + (loop == kNoArc ? 0 : g.value(loop));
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
