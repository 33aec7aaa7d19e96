#include "paths/local_efficiency.hpp"

#include <numeric>

#include "paths/sums.hpp"
#include "traversal/profiles.hpp"
#include "traversal/small_subgraph.hpp"

namespace tiekit {
namespace {

double efficiency_on_one_thread(const Csr& g, Context& ctx) {
  if (g.num_arcs() == 0) return 0;
  const NodeId n = g.num_nodes();
  ManySourceBfs search(g, g, ctx);
  std::vector<NodeId> batch;
  double sum = 0;
  for (NodeId first = 0; first < n; first += kBitLanes) {
    batch.resize(std::min(kBitLanes, n - first));
    std::iota(batch.begin(), batch.end(), first);
    std::vector<SourceSums> tallies(batch.size());
    tally_hops(search, batch, std::span(tallies), ctx);
    for (const SourceSums& tally : tallies) sum += tally.reciprocal;
  }
  return sum / n / (n - 1);
}

}  // namespace

Buffer<double> local_efficiency(const Csr& g, Context& ctx) {
  Buffer<double> efficiency(g.num_nodes(), 0);
  PerWorker<Buffer<NodeId>> places(ctx);
  ctx.expect(g.num_arcs());
  const auto measure = [&](NodeId v, int worker) {
    if (g.degree(v) > 1) {
      const Csr alters =
          small_subgraph(g, g.neighbors(v), places.get(worker, g.num_nodes(), kNoNode));
      efficiency[v] = efficiency_on_one_thread(alters, ctx);
    }
    ctx.advance(g.degree(v));
  };
  parallel_nodes(ctx, g, measure, kGrain / 32);
  return efficiency;
}

}  // namespace tiekit
