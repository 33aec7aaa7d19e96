// How many nodes lie at each number of hops from each of many sources, by the search that suits:
// the bit-parallel one, or the plain one for a handful of sources.
//
// make(source, worker) gives a tally. tally.add(hops, count) is called in rising hops, for
// the nodes other than the source, and returns whether to go on. Then finish(source, tally) is
// called. A source's calls depend on nothing else, so any split of the sources gives the same bits.
#pragma once

#include <span>
#include <vector>

#include "traversal/bfs.hpp"
#include "traversal/many_source_bfs.hpp"

namespace tiekit {

template <class Tally>
void tally_hops(ManySourceBfs& search, std::span<const NodeId> sources, std::span<Tally> tallies,
                Context& ctx) {
  search.start(sources);
  for (double hops = 1; search.expand(ctx); ++hops) {
    const auto found = search.found();
    for (int lane = 0; lane < std::ssize(found); ++lane) {
      if (found[lane] > 0 && !tallies[lane].add(hops, found[lane])) search.retire(lane);
    }
  }
}

template <class Tally>
void tally_hops(Bfs& search, NodeId source, Tally& tally, Context& ctx) {
  search.start({&source, 1});
  for (double hops = 1; search.expand(ctx); ++hops) {
    if (!tally.add(hops, static_cast<NodeId>(search.frontier().size()))) break;
  }
}

// A repeated source is searched once.
template <class Make, class Finish>
void for_each_profile(const Csr& g, std::span<const NodeId> sources, Context& ctx, Make make,
                      Finish finish) {
  constexpr std::size_t kHandful = 12;
  const Csr& incoming = g.transposed(ctx);
  const Buffer<NodeId> order = in_nearby_batches(g, incoming, sources, kBitLanes, ctx);
  const bool together = order.size() > kHandful;
  const std::int64_t grain = together ? kBitLanes : 1 + kGrain / (1 + g.num_nodes() + g.num_arcs());
  PerWorker<ManySourceBfs> by_batch(ctx);
  PerWorker<Bfs> by_hops(ctx);
  ctx.expect(std::ssize(order));
  parallel_ranges(ctx, order.size(), grain, [&](std::size_t begin, std::size_t end, int worker) {
    const std::span<const NodeId> batch(&order[begin], end - begin);
    std::vector<decltype(make(0, 0))> tallies;
    tallies.reserve(batch.size());
    for (const NodeId source : batch) tallies.push_back(make(source, worker));
    if (together) {
      tally_hops(by_batch.get(worker, g, incoming, ctx), batch, std::span(tallies), ctx);
    }
    for (std::size_t i = 0; i < batch.size(); ++i) {
      if (!together) tally_hops(by_hops.get(worker, g, &incoming), batch[i], tallies[i], ctx);
      finish(batch[i], tallies[i]);
    }
    ctx.advance(std::ssize(batch));
  });
}

}  // namespace tiekit
