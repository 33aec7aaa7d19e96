// What the searches for a known target share: many trials, each with its own random stream.
#pragma once

#include <span>
#include <tuple>

#include "core/random.hpp"
#include "core/trials.hpp"

namespace tiekit {

// For each trial the hops made and whether the message arrived; then, if they were kept, the nodes
// of all the paths end to end, and what else the search notes at each.
using Walks =
    std::tuple<Buffer<std::int64_t>, Buffer<std::uint8_t>, Buffer<NodeId>, Buffer<NodeId>>;

struct Trail {
  Buffer<NodeId> nodes;
  Buffer<NodeId> notes;
};

// walk(pair, random, trail, worker) extends a trail that holds the source. Pair i is trial
// first + i.
template <class Walk>
Walks run_walks(std::span<const NodePair> pairs, bool keep, std::uint64_t seed, std::int64_t first,
                Context& ctx, Walk walk) {
  Buffer<std::int64_t> hops(pairs.size());
  Buffer<std::uint8_t> arrived(pairs.size());
  std::vector<Trail> kept(keep ? pairs.size() : 0);
  PerWorker<Trail> scratch(ctx);
  ctx.expect(std::ssize(pairs));
  parallel_trials(ctx, 0, std::ssize(pairs), [&](std::int64_t i, int worker) {
    Trail& trail = keep ? kept[i] : scratch.get(worker);
    trail.nodes.assign(1, pairs[i].source);
    trail.notes.clear();
    Random random(seed, first + i);
    walk(pairs[i], random, trail, worker);
    hops[i] = std::ssize(trail.nodes) - 1;
    arrived[i] = trail.nodes.back() == pairs[i].target;
  });
  const auto joined = [&](Buffer<NodeId> Trail::* part) {
    std::size_t size = 0;
    for (const Trail& trail : kept) size += (trail.*part).size();
    Buffer<NodeId> all(size);
    NodeId* next = all.data();
    for (Trail& trail : kept) {
      ctx.checkpoint();
      next = std::ranges::copy(std::exchange(trail.*part, {}), next).out;
    }
    return all;
  };
  return {std::move(hops), std::move(arrived), joined(&Trail::nodes), joined(&Trail::notes)};
}

// Uniform pairs of nodes, distinct unless there is only one. Their streams are not the walks'.
inline Buffer<NodePair> random_pairs(NodeId num_nodes, std::int64_t count, std::uint64_t seed,
                                     Context& ctx) {
  Buffer<NodePair> pairs(count);
  parallel_for(ctx, count, [&](std::int64_t i) {
    Random random(seed, ~static_cast<std::uint64_t>(i));
    const NodeId source = random.below(num_nodes);
    const std::int64_t ahead = 1 + random.below(num_nodes - 1);
    pairs[i] = {source, static_cast<NodeId>((source + ahead) % num_nodes)};
  });
  return pairs;
}

}  // namespace tiekit
