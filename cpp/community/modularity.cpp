#include "community/modularity.hpp"

#include "core/strength.hpp"

namespace tiekit {

double modularity(const Csr& g, std::span<const NodeId> membership, double resolution,
                  Context& ctx) {
  const double loop_factor = g.directed() ? 1 : 2;
  const double inside = sum_over_nodes(ctx, g, [&](NodeId u) {
    double sum = 0;
    for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
      const NodeId v = g.target(arc);
      sum += g.value(arc) * (membership[v] == membership[u]) * (v == u ? loop_factor : 1);
    }
    return sum;
  });
  const Buffer<double> out = out_strengths(g, ctx);
  const Buffer<double> in = g.directed() ? in_strengths(g, ctx) : out;
  Buffer<double> group_out(g.num_nodes(), 0);
  Buffer<double> group_in(g.num_nodes(), 0);
  double total = 0;
  for (NodeId v = 0; v < g.num_nodes(); ++v) {
    group_out[membership[v]] += out[v];
    group_in[membership[v]] += in[v];
    total += out[v];
  }
  if (total == 0) return kNaN;
  double expected = 0;
  for (NodeId c = 0; c < g.num_nodes(); ++c) {
    expected += (group_out[c] / total) * (group_in[c] / total);
  }
  return inside / total - resolution * expected;
}

}  // namespace tiekit
