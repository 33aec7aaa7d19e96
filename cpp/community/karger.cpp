#include "community/karger.hpp"

#include "core/groups.hpp"
#include "core/random.hpp"
#include "core/trials.hpp"
#include "core/union_find.hpp"

namespace tiekit::community {
namespace {

struct Edge {
  NodeId u;
  NodeId v;
  double weight;
};

// Contracting edges with chances in proportion to weight is the same as contracting them in the
// order of exponential waiting times. Returns the weight of the cut, and the groups.
std::pair<double, Buffer<NodeId>> contract(NodeId n, std::span<const Edge> edges, NodeId count,
                                           Random random, Context& ctx) {
  struct Turn {
    double time;
    NodeId u;
    NodeId v;
  };
  Buffer<Turn> turns(edges.size());
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (i % kGrain == 0) ctx.checkpoint();
    turns[i] = {random.exponential() / edges[i].weight, edges[i].u, edges[i].v};
  }
  UnionFind groups(n);
  // Most later edges fall inside a group by their turn, so they are dropped rather than sorted.
  Pacer pacer;
  for (NodeId left = n; left > count && !turns.empty();) {
    // Order does not matter among edges that are too few to finish the job.
    const bool ordered = left - count < 1024;
    const auto early =
        turns.begin() + std::min<EdgeId>(std::ssize(turns), ordered ? left : left - count);
    std::ranges::nth_element(turns, early, {}, &Turn::time);
    if (ordered) std::ranges::sort(turns.begin(), early, {}, &Turn::time);
    for (auto turn = turns.begin(); turn != early && left > count; ++turn) {
      pacer.spend(1, ctx);
      left -= groups.unite(turn->u, turn->v);
    }
    std::erase_if(turns, [&](const Turn& turn) {
      pacer.spend(1, ctx);
      return groups.find(turn.u) == groups.find(turn.v);
    });
  }
  Buffer<NodeId> membership(n);
  for (NodeId v = 0; v < n; ++v, pacer.spend(1, ctx)) membership[v] = groups.find(v);
  double cut = 0;
  for (const Edge& edge : edges) cut += edge.weight * (membership[edge.u] != membership[edge.v]);
  return {cut, std::move(membership)};
}

}  // namespace

Buffer<NodeId> karger(const Csr& g, NodeId count, std::int64_t trials, std::uint64_t seed,
                      Context& ctx) {
  Buffer<Edge> edges;
  edges.reserve(g.num_arcs() / 2);
  for (NodeId u = 0; u < g.num_nodes(); ++u) {
    if (u % 1024 == 0) ctx.checkpoint();
    for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
      if (u < g.target(arc) && g.value(arc) > 0) edges.push_back({u, g.target(arc), g.value(arc)});
    }
  }
  const auto run = [&](std::int64_t trial) {
    return contract(g.num_nodes(), edges, count, Random(seed, trial), ctx);
  };
  auto [cut, membership] = run(0);
  using Best = std::pair<double, std::int64_t>;
  PerWorker<Best> bests(ctx);
  ctx.expect(trials);
  // With enough components the first trial cuts nothing, and none can do better.
  parallel_tasks(ctx, cut > 0 ? trials - 1 : 0, [&](std::int64_t task, int worker) {
    const Best found{run(task + 1).first, task + 1};
    bests.get(worker, found) = std::min(bests.get(worker, found), found);
    ctx.advance();
  });
  Best best{cut, 0};
  bests.for_each([&](const Best& found) { best = std::min(best, found); });
  if (best.second > 0) membership = run(best.second).second;
  renumber_groups(membership);
  return std::move(membership);
}

}  // namespace tiekit::community
