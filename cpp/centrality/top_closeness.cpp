#include "centrality/top_closeness.hpp"

#include <numeric>
#include <queue>

#include "traversal/components.hpp"
#include "traversal/profiles.hpp"

namespace tiekit {
namespace {

struct Contender {
  double wanted;
  double most_reached;
  double reached = 0;
  double total = 0;

  bool stands() const { return reached * reached >= wanted * total; }

  // The score is convex in the number of nodes still to come: none or all is the best case.
  bool add(double hops, NodeId count) {
    reached += count;
    total += hops * count;
    const double least_total = total + (most_reached - reached) * (hops + 1);
    return stands() || most_reached * most_reached >= wanted * least_total;
  }
};

// Entry d is the least summed hops of a node that lies d hops from the search's source: a node at
// level j is at least |j - d| from it. Entry 0 is exact.
Buffer<std::int64_t> least_totals(const Bfs& search) {
  const auto order = search.order();
  const std::int64_t size = std::ssize(order);
  Buffer<std::int64_t> totals{0};
  std::int64_t from_source = 0;
  for (std::int64_t nearer = 1; nearer < size; ++nearer) {
    if (search.depth(order[nearer]) < std::ssize(totals)) continue;
    totals.push_back(totals.back() + nearer - (size - nearer));
    from_source += size - nearer;
  }
  for (std::int64_t& total : totals) total += from_source;
  return totals;
}

}  // namespace

Buffer<NodeId> closeness_candidates(const Csr& g, NodeId k, Context& ctx) {
  // In a small world the bounds are weak, and the bit-parallel search is quick.
  constexpr std::int64_t kLeastMeanHops = 12;
  // The searches go on while a round of them rules out so many nodes each.
  constexpr std::int64_t kRound = 16;
  constexpr std::int64_t kWorth = 8;
  Buffer<NodeId> candidates(g.num_nodes());
  std::iota(candidates.begin(), candidates.end(), 0);
  if (g.directed()) return candidates;
  Bfs search(g, &g);
  search.run(std::ranges::max(candidates, {}, [&](NodeId v) { return g.degree(v); }), ctx);
  Buffer<NodeId> open(search.order().begin(), search.order().end());
  Buffer<std::int64_t> totals = least_totals(search);
  if (totals[0] < kLeastMeanHops * std::ssize(open) || k > std::ssize(open) / (8 * kWorth)) {
    return candidates;
  }

  Buffer<std::int64_t> least(g.num_nodes(), 0);
  std::priority_queue<std::int64_t> best;  // The k least totals so far.
  std::int64_t to_beat = std::numeric_limits<std::int64_t>::max();
  for (std::int64_t searches = 1, open_before = std::ssize(open);; ++searches) {
    best.push(totals[0]);
    if (std::ssize(best) > k) best.pop();
    if (std::ssize(best) == k) to_beat = best.top();
    std::erase_if(open, [&](NodeId v) {
      least[v] = std::max(least[v], totals[search.depth(v)]);
      return least[v] > to_beat || search.depth(v) == 0;
    });
    if (open.empty()) break;
    if (searches > k && (searches - k) % kRound == 0 &&
        std::exchange(open_before, std::ssize(open)) - std::ssize(open) < kRound * kWorth) {
      break;
    }
    ctx.checkpoint();
    search.run(std::ranges::min(open, {}, [&](NodeId v) { return least[v]; }), ctx);
    totals = least_totals(search);
  }
  std::erase_if(candidates, [&](NodeId v) { return least[v] > to_beat; });
  return candidates;
}

std::tuple<Buffer<NodeId>, Buffer<double>> closeness_contenders(const Csr& g,
                                                                std::span<const NodeId> sources,
                                                                double score, Context& ctx) {
  constexpr double kRoundingMargin = 1 - 1e-9;
  const Buffer<NodeId> component = weak_components(g, ctx);
  // Only a node with an arc into it can be reached.
  const Csr& incoming = g.transposed(ctx);
  Buffer<NodeId> reachable(g.num_nodes(), 0);
  for (NodeId v = 0; v < g.num_nodes(); ++v) reachable[component[v]] += incoming.degree(v) > 0;
  Buffer<NodeId> reached(g.num_nodes(), 0);
  Buffer<double> total(g.num_nodes(), 0);
  const auto make = [&](NodeId v, int /*worker*/) {
    const double others = reachable[component[v]] - (incoming.degree(v) > 0);
    return Contender{score * kRoundingMargin, others};
  };
  for_each_profile(g, sources, ctx, make, [&](NodeId v, const Contender& contender) {
    if (!contender.stands()) return;
    reached[v] = static_cast<NodeId>(contender.reached);
    total[v] = contender.total;
  });
  return {std::move(reached), std::move(total)};
}

}  // namespace tiekit
