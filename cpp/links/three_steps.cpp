#include "links/three_steps.hpp"

#include "core/trials.hpp"

namespace tiekit {

Buffer<double> three_step_rows(const Csr& g, OverlapKind kind, std::span<const NodeId> sources,
                               Context& ctx) {
  const NodeId n = g.num_nodes();
  const Overlap overlap(g, kind, ctx);
  Buffer<double> shares(n);
  for (NodeId v = 0; v < n; ++v) shares[v] = overlap.share(v);
  Buffer<double> rows(sources.size() * n);
  PerWorker<SparseSums> second_steps(ctx);
  parallel_tasks(ctx, std::ssize(sources), [&](std::int64_t i, int worker) {
    SparseSums& second = second_steps.get(worker, n);
    Pacer pacer;
    second.start(0, 0, n);
    for (EdgeId arc = g.begin(sources[i]); arc < g.end(sources[i]); ++arc) {
      const NodeId u = g.target(arc);
      const double first = g.value(arc) * shares[u];
      pacer.spend(g.degree(u), ctx);
      second.add(g.neighbors(u), [&](EdgeId j) { return first * g.value(g.begin(u) + j); });
    }
    double* const row = &rows[i * n];
    std::fill_n(row, n, 0.0);
    second.drain(0, [&](NodeId v, double sum) {
      pacer.spend(g.degree(v), ctx);
      sum *= shares[v];
      for (EdgeId arc = g.begin(v); arc < g.end(v); ++arc) row[g.target(arc)] += sum * g.value(arc);
    });
  });
  return rows;
}

}  // namespace tiekit
