#include "paths/distance_sums.hpp"

#include <numeric>

#include "traversal/profiles.hpp"
#include "traversal/small_subgraph.hpp"

namespace tiekit {
namespace {

struct Sums {
  double limit = kInfinity;
  // The least step from one distance to the next: it saves looking at the level past the limit.
  double step = 1;
  NodeId reached = 0;
  double total = 0;
  double reciprocal = 0;
  double farthest = 0;

  bool add(double distance, NodeId count) {
    if (distance > limit) return false;
    reached += count;
    total += distance * count;
    reciprocal += distance > 0 ? count / distance : 0;
    farthest = distance;
    return distance + step <= limit;
  }
};

struct HopCounter {
  std::vector<std::int64_t>* pairs;

  bool add(double hops, NodeId count) const {
    const auto at = static_cast<std::size_t>(hops) - 1;
    if (at == pairs->size()) pairs->push_back(0);
    (*pairs)[at] += count;
    return true;
  }
};

double efficiency_on_one_thread(const Csr& g, Context& ctx) {
  if (g.num_arcs() == 0) return 0;
  const NodeId n = g.num_nodes();
  ManySourceBfs search(g, g, ctx);
  std::vector<NodeId> batch;
  double sum = 0;
  for (NodeId first = 0; first < n; first += kBitLanes) {
    batch.resize(std::min(kBitLanes, n - first));
    std::iota(batch.begin(), batch.end(), first);
    std::vector<Sums> tallies(batch.size());
    tally_hops(search, batch, std::span(tallies), ctx);
    for (const Sums& tally : tallies) sum += tally.reciprocal;
  }
  return sum / n / (n - 1);
}

}  // namespace

DistanceSums distance_sums(const Csr& g, std::span<const NodeId> sources, double limit,
                           Context& ctx) {
  const std::size_t size = sources.size();
  DistanceSums columns{size, size, size, size};
  Buffer<std::size_t> row_of(g.num_nodes());
  for (std::size_t row = 0; row < size; ++row) row_of[sources[row]] = row;
  for_each_profile(
      g, sources, ctx,
      [&](NodeId /*source*/, int /*worker*/) { return Sums{limit, g.weighted() ? 0.0 : 1.0}; },
      [&](NodeId source, const Sums& sums) {
        auto& [reached, total, reciprocal, farthest] = columns;
        const std::size_t row = row_of[source];
        reached[row] = sums.reached;
        total[row] = sums.total;
        reciprocal[row] = sums.reciprocal;
        farthest[row] = sums.farthest;
      });
  for (std::size_t row = 0; row < size; ++row) {
    std::apply([&](auto&... column) { ((column[row] = column[row_of[sources[row]]]), ...); },
               columns);
  }
  return columns;
}

std::tuple<Buffer<NodeId>, Buffer<double>> distance_totals(const Csr& g, Context& ctx) {
  const NodeId n = g.num_nodes();
  // Leaves are plucked one by one; `hung` counts a node and all that was plucked from it.
  Buffer<NodeId> degree(n);
  for (NodeId v = 0; v < n; ++v) degree[v] = g.degree(v);
  Buffer<NodeId> hung(n, 1);
  Buffer<NodePair> plucked;
  for (NodeId start = 0; start < n && !g.directed() && !g.weighted(); ++start) {
    for (NodeId v = start; degree[v] == 1; v = plucked.back().target) {
      if (plucked.size() % 4096 == 0) ctx.checkpoint();
      const NodeId stem =
          *std::ranges::find_if(g.neighbors(v), [&](NodeId w) { return degree[w] > 0; });
      degree[v] = -1;
      --degree[stem];
      hung[stem] += hung[v];
      plucked.push_back({v, stem});
    }
  }
  Buffer<NodeId> sources;
  for (NodeId v = 0; v < n; ++v) {
    if (degree[v] >= 0 && g.degree(v) > 0) sources.push_back(v);
  }
  Buffer<NodeId> reached(n, 0);
  Buffer<double> total(n, 0);
  for_each_profile(
      g, sources, ctx, [](NodeId /*source*/, int /*worker*/) { return Sums{}; },
      [&](NodeId source, const Sums& sums) {
        reached[source] = sums.reached;
        total[source] = sums.total;
      });
  for (auto step = std::ssize(plucked) - 1; step >= 0; --step) {
    const auto [v, stem] = plucked[step];
    reached[v] = reached[stem];
    total[v] = total[stem] + (reached[v] + 1 - 2.0 * hung[v]);
  }
  return {std::move(reached), std::move(total)};
}

Buffer<std::int64_t> hop_histogram(const Csr& g, std::span<const NodeId> sources, Context& ctx) {
  PerWorker<std::vector<std::int64_t>> parts(ctx);
  for_each_profile(
      g, sources, ctx,
      [&](NodeId /*source*/, int worker) { return HopCounter{&parts.get(worker)}; },
      [](NodeId /*source*/, const HopCounter& /*counter*/) {});
  Buffer<std::int64_t> pairs;
  parts.for_each([&](const std::vector<std::int64_t>& part) {
    pairs.resize(std::max(pairs.size(), part.size()), 0);
    for (std::size_t i = 0; i < part.size(); ++i) pairs[i] += part[i];
  });
  return pairs;
}

NodeId count_within(const Csr& g, std::span<const NodeId> sources, NodeId hops, Context& ctx) {
  Bfs search(g, g.transposed_if_it_pays(ctx));
  search.run(sources, ctx, hops);
  return static_cast<NodeId>(search.order().size());
}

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
