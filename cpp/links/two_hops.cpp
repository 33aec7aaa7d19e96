// The kernels of overlap.hpp that follow the paths of two arcs from each source.
#include <numeric>
#include <unordered_map>

#include "links/overlap.hpp"
#include "links/sparse_sums.hpp"
#include "links/tally.hpp"

namespace tiekit {
namespace {

// Adds the terms of the paths from x to each y from `first` on, but for those through `skipped`,
// and drops the pairs that `linked` has.
void add_two_hops(const Overlap& overlap, const Csr& linked, NodeId x, NodeId first, NodeId skipped,
                  SparseSums& sums) {
  const Csr& g = overlap.outgoing();
  std::int64_t terms = 0;
  for (const NodeId z : g.neighbors(x)) terms += z == skipped ? 0 : g.degree(z);
  sums.start(terms, first, g.num_nodes());
  for (EdgeId arc = g.begin(x); arc < g.end(x); ++arc) {
    const NodeId z = g.target(arc);
    if (z == skipped) continue;
    const double share = overlap.share(z);
    auto row = g.neighbors(z);
    if (first > 0) row = {std::ranges::lower_bound(row, first), row.end()};
    if (g.weighted()) {
      const double* const weights = g.values().data() + (row.data() - g.targets().data());
      sums.add(row, [&](std::size_t i) { return overlap.term(share, g.value(arc), weights[i]); });
    } else {
      sums.add(row, [share](std::size_t) { return share; });
    }
  }
  sums.drop(x);
  for (const NodeId y : linked.neighbors(x)) sums.drop(y);
}

// Calls visit(y, score) for each y from `first` on with a positive score, unless `linked` has it.
template <class Visit>
void scan_two_hops(const Overlap& overlap, const Csr& linked, NodeId x, NodeId first,
                   SparseSums& sums, Visit visit) {
  add_two_hops(overlap, linked, x, first, kNoNode, sums);
  sums.drain(0, [&](NodeId y, double sum) { visit(y, overlap.score(sum, x, y)); });
}

// A source's hub is a neighbour with far more arcs than all its others. The nodes that only the hub
// leads to rank in the same order for every source, so a source needs just the first k of them.
class Hubs {
 public:
  Hubs(const Overlap& overlap, std::span<const NodeId> sources, std::int64_t k, Context& ctx)
      : overlap_(overlap), g_(overlap.outgoing()), sources_(sources), k_(k) {
    hub_of_.assign(sources.size(), kNoNode);
    // With weights, the order by Jaccard depends on the source.
    if (overlap.is_jaccard() && g_.weighted()) return;
    parallel_ranges(ctx, sources.size(), 2048, [&](std::size_t begin, std::size_t end, int) {
      for (std::size_t i = begin; i < end; ++i) hub_of_[i] = find_hub(sources[i]);
    });
    for (const NodeId hub : hub_of_) {
      if (hub == kNoNode || best_first_.contains(hub)) continue;
      ctx.checkpoint();
      best_first_.emplace(hub, ranked_arcs(hub));
    }
  }

  bool has_one(std::size_t i) const { return hub_of_[i] != kNoNode; }

  void offer(std::size_t i, SparseSums& sums, BestLinks& best) const {
    const NodeId x = sources_[i];
    const NodeId hub = hub_of_[i];
    const auto offer_sum = [&](NodeId y, double sum) {
      best.offer({overlap_.score(sum, x, y), x, y});
    };
    add_two_hops(overlap_, g_, x, 0, hub, sums);
    const double weight = g_.value(g_.find_arc(x, hub));
    const double share = overlap_.share(hub);
    std::int64_t wanted = k_;
    for (const EdgeId arc : best_first_.at(hub)) {
      const NodeId y = g_.target(arc);
      if (sums.holds(y) || !is_absent(g_, x, y)) continue;
      offer_sum(y, overlap_.term(share, weight, g_.value(arc)));
      if (--wanted == 0) break;
    }
    // Adding the hub's term last could round otherwise than adding it in its place.
    sums.drain(0, [&](NodeId y, double sum) {
      offer_sum(y, overlap_.incoming().find_arc(y, hub) == kNoArc ? sum : overlap_.sum(x, y));
    });
  }

 private:
  NodeId find_hub(NodeId x) const {
    constexpr std::int64_t kLookupCost = 8;
    NodeId largest = kNoNode;
    std::int64_t most = 0;
    std::int64_t total = 0;
    for (const NodeId z : g_.neighbors(x)) {
      total += g_.degree(z);
      if (g_.degree(z) <= most) continue;
      largest = z;
      most = g_.degree(z);
    }
    return most > kLookupCost * (total - most + g_.degree(x) + k_) ? largest : kNoNode;
  }

  std::vector<EdgeId> ranked_arcs(NodeId hub) const {
    std::vector<EdgeId> arcs(g_.degree(hub));
    std::iota(arcs.begin(), arcs.end(), g_.begin(hub));
    const auto place = [&](EdgeId arc) {
      const double degree = overlap_.incoming().degree(g_.target(arc));
      return std::pair(overlap_.is_jaccard() ? degree : -g_.value(arc), arc);
    };
    if (!std::ranges::is_sorted(arcs, {}, place)) std::ranges::sort(arcs, {}, place);
    return arcs;
  }

  const Overlap& overlap_;
  const Csr& g_;
  std::span<const NodeId> sources_;
  std::int64_t k_;
  Buffer<NodeId> hub_of_;
  std::unordered_map<NodeId, std::vector<EdgeId>> best_first_;
};

}  // namespace

Links top_overlap_by_scanning(const Csr& g, OverlapKind kind, std::int64_t k, NodeId first,
                              NodeId last, Context& ctx) {
  const Overlap overlap(g, kind, ctx);
  PerWorker<SparseSums> sums(ctx);
  PerWorker<BestLinks> found(ctx);
  ctx.expect(last - first);
  parallel_ranges(ctx, last - first, 1024, [&](NodeId begin, NodeId end, int worker) {
    BestLinks& mine = found.get(worker, k, kZeroBar);
    for (NodeId x = first + begin; x < first + end; ++x) {
      scan_two_hops(overlap, g, x, g.directed() ? 0 : x + 1, sums.get(worker, g.num_nodes()),
                    [&](NodeId y, double score) { mine.offer({score, x, y}); });
    }
    ctx.advance(end - begin);
  });
  return best_of_all(found, k);
}

Links top_overlap_of_each(const Csr& g, OverlapKind kind, std::span<const NodeId> sources,
                          std::int64_t k, Context& ctx) {
  const Overlap overlap(g, kind, ctx);
  const Hubs hubs(overlap, sources, k, ctx);
  PerWorker<SparseSums> scratch(ctx);
  const auto fill = [&](std::size_t i, int worker, BestLinks& best) {
    SparseSums& sums = scratch.get(worker, g.num_nodes());
    if (hubs.has_one(i)) {
      hubs.offer(i, sums, best);
    } else {
      scan_two_hops(overlap, g, sources[i], 0, sums,
                    [&](NodeId y, double score) { best.offer({score, sources[i], y}); });
    }
  };
  return best_of_each(g, sources, k, kZeroBar, ctx, fill);
}

Buffer<std::int64_t> tally_overlap(const Csr& g, OverlapKind kind, const Csr& linked,
                                   std::span<const std::uint8_t> eligible,
                                   std::span<const double> cuts, Context& ctx) {
  const Overlap overlap(g, kind, ctx);
  PerWorker<SparseSums> sums(ctx);
  PerWorker<ScoreTally> tallies(ctx);
  const auto count_from = [&](NodeId x, int worker) {
    if (eligible[x] == 0) return;
    ctx.checkpoint();
    ScoreTally& tally = tallies.get(worker, cuts);
    scan_two_hops(overlap, linked, x, g.directed() ? 0 : x + 1, sums.get(worker, g.num_nodes()),
                  [&](NodeId y, double score) {
                    if (eligible[y] != 0) tally.add(score);
                  });
  };
  parallel_nodes(ctx, g, count_from, 512);
  return ScoreTally::total(tallies, cuts);
}

}  // namespace tiekit
