#include "summarize/medians.hpp"

#include <functional>
#include <numeric>
#include <queue>
#include <vector>

#include "traversal/bfs.hpp"
#include "traversal/dijkstra.hpp"

namespace tiekit {
namespace {

template <class Search>
Buffer<NodeId> move_medians(const Csr& inside, std::span<const NodeId> medians, Context& ctx) {
  Buffer<NodeId> moved(medians.begin(), medians.end());
  PerWorker<Search> searches(ctx);
  parallel_tasks(ctx, std::ssize(medians), [&](std::int64_t at, int worker) {
    const auto total_from = [&](NodeId v) {
      double total = 0;
      if constexpr (std::is_same_v<Search, Bfs>) {
        Bfs& search = searches.get(worker, inside, nullptr);
        search.run(v, ctx);
        for (const NodeId u : search.order()) total += search.depth(u);
      } else {
        Dijkstra& search = searches.get(worker, inside);
        search.run(v, ctx);
        for (const NodeId u : search.order()) total += search.distance(u);
      }
      return total;
    };
    double least = total_from(medians[at]);
    for (const NodeId v : inside.neighbors(medians[at])) {
      ctx.checkpoint();
      if (inside.degree(v) == 1) continue;  // A leaf is never nearer than its neighbour.
      const double total = total_from(v);
      if (total >= least * (1 - 1e-12)) continue;
      least = total;
      moved[at] = v;
    }
  });
  return moved;
}

}  // namespace

std::tuple<Buffer<NodeId>, Buffer<double>, Buffer<NodeId>> nearest_medians(
    const Csr& g, std::span<const NodeId> medians, Context& ctx) {
  Buffer<NodeId> cluster(g.num_nodes(), kNoNode);
  Buffer<double> radius(g.num_nodes(), kInfinity);
  Buffer<NodeId> parent(g.num_nodes(), kNoNode);
  using Claim = std::tuple<double, NodeId, NodeId>;  // Distance, cluster, node.
  const auto spread = [&](auto waiting, auto next) {
    for (NodeId at = 0; at < std::ssize(medians); ++at) {
      cluster[medians[at]] = at;
      radius[medians[at]] = 0;
      waiting.emplace(0.0, at, medians[at]);
    }
    for (EdgeId step = 0; !waiting.empty(); ++step) {
      if (step % 256 == 0) ctx.checkpoint();
      const auto [here, own, u] = next(waiting);
      waiting.pop();
      if (here != radius[u] || own != cluster[u]) continue;
      for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
        const NodeId v = g.target(arc);
        const double there = here + g.value(arc);
        if (there > radius[v]) continue;
        if (there == radius[v] && (own >= cluster[v] || parent[v] == kNoNode)) continue;
        radius[v] = there;
        cluster[v] = own;
        parent[v] = u;
        waiting.emplace(there, own, v);
      }
    }
  };
  if (g.weighted()) {
    spread(std::priority_queue<Claim, std::vector<Claim>, std::greater<>>(),
           [](const auto& waiting) { return waiting.top(); });
  } else {
    spread(std::queue<Claim>(), [](const auto& waiting) { return waiting.front(); });
  }
  return {std::move(cluster), std::move(radius), std::move(parent)};
}

Buffer<NodeId> better_medians(const Csr& inside, std::span<const NodeId> medians, Context& ctx) {
  return inside.weighted() ? move_medians<Dijkstra>(inside, medians, ctx)
                           : move_medians<Bfs>(inside, medians, ctx);
}

}  // namespace tiekit
