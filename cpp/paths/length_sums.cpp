#include "paths/length_sums.hpp"

#include <algorithm>
#include <numeric>

#include "traversal/bfs.hpp"
#include "traversal/dijkstra.hpp"
#include "traversal/lane_distances.hpp"
#include "traversal/many_source_bfs.hpp"

namespace tiekit {
namespace {

// Rising nodes, among which are all the reached ones.
void list_in_node_order(std::span<const NodeId> reached, NodeId num_nodes, Buffer<NodeId>& list) {
  constexpr std::int64_t kSortingCost = 16;
  if (kSortingCost * std::ssize(reached) < num_nodes) {
    list.assign(reached.begin(), reached.end());
    std::ranges::sort(list);
  } else if (std::ssize(list) < num_nodes) {
    list.resize(num_nodes);
    std::iota(list.begin(), list.end(), 0);
  }
}

SourceSums sum_one(const Dijkstra& search, std::span<const NodeId> nodes, double limit) {
  SourceSums sums{limit};
  for (const NodeId v : nodes) {
    if (search.distance(v) < kInfinity) sums.add(search.distance(v), 1);
  }
  --sums.reached;  // The source.
  return sums;
}

std::array<SourceSums, kLanes> sum_lanes(const LaneDistances& search,
                                         std::span<const NodeId> nodes) {
  Row reached;
  Row total;
  Row reciprocal;
  Row farthest;
  with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE {
    using Vector = Lanes<kLevel>;
    const Vector zero(0.0);
    const Vector one(1.0);
    const Vector unreached(kInfinity);
    Vector count(-1.0);
    Vector sum(0.0);
    Vector inverses(0.0);
    Vector most(0.0);
    for (const NodeId v : nodes) {
      const Vector distance(search.rows()[v]);
      const LaneMask found = distance < unreached;
      count = count + one.only(found);
      sum = sum + distance.only(found);
      inverses = inverses + (one / distance).only(zero < distance);
      most = most.max(distance.only(found));
    }
    count.store(reached);
    sum.store(total);
    inverses.store(reciprocal);
    most.store(farthest);
  });
  std::array<SourceSums, kLanes> sums;
  for (int i = 0; i < kLanes; ++i) {
    sums[i] = {kInfinity, static_cast<NodeId>(reached.lane[i]), total.lane[i], reciprocal.lane[i],
               farthest.lane[i]};
  }
  return sums;
}

}  // namespace

bool worth_lanes(const Csr& g, std::span<const NodeId> sources, Context& ctx) {
  constexpr NodeId kNearHops = 12;
  constexpr std::int64_t kEnough = kLanes / 2;
  if (std::ssize(sources) < kEnough) return false;
  if (kEnough * std::ssize(sources) >= g.num_nodes()) return true;
  Bfs probe(g, &g.transposed(ctx));
  probe.run(std::ranges::max(sources, {}, [&](NodeId v) { return g.degree(v); }), ctx, kNearHops);
  const auto is_near = [&](NodeId v) { return probe.depth(v) != Bfs::kUnreached; };
  return std::ranges::count_if(sources, is_near) >= kEnough;
}

void sum_lengths(const Csr& g, std::span<const NodeId> sources, double limit, Context& ctx,
                 const std::function<void(NodeId, const SourceSums&)>& finish) {
  const NodeId n = g.num_nodes();
  const Buffer<NodeId> order = in_nearby_batches(g, g.transposed(ctx), sources, kLanes, ctx);
  const bool together = limit == kInfinity && worth_lanes(g, order, ctx);
  PerWorker<LaneDistances> by_batch(ctx);
  PerWorker<Dijkstra> by_source(ctx);
  PerWorker<Buffer<NodeId>> lists(ctx);
  const auto search_batch = [&](std::span<const NodeId> batch, int worker) {
    Buffer<NodeId>& nodes = lists.get(worker);
    if (together) {
      LaneDistances& search = by_batch.get(worker, g, 0);
      search.find(batch, ctx);
      list_in_node_order(search.order(), n, nodes);
      const auto sums = sum_lanes(search, nodes);
      for (std::size_t i = 0; i < batch.size(); ++i) finish(batch[i], sums[i]);
    } else {
      Dijkstra& search = by_source.get(worker, g);
      search.run(batch[0], ctx, limit);
      list_in_node_order(search.order(), n, nodes);
      finish(batch[0], sum_one(search, nodes, limit));
    }
  };
  const std::size_t width = together ? kLanes : 1;
  const auto grain = static_cast<std::int64_t>(width) * (1 + kGrain / (1 + n + g.num_arcs()));
  ctx.expect(std::ssize(order));
  parallel_ranges(ctx, order.size(), grain, [&](std::size_t begin, std::size_t end, int worker) {
    for (std::size_t i = begin; i < end; i += width) {
      search_batch({&order[i], std::min(width, end - i)}, worker);
    }
    ctx.advance(static_cast<std::int64_t>(end - begin));
  });
}

}  // namespace tiekit
