#include "spread/coverage.hpp"

#include <numeric>

#include "core/trials.hpp"
#include "spread/lazy_greedy.hpp"
#include "spread/tally.hpp"

namespace tiekit {
namespace {

// The bound holds at every step, and costs O(k log n) to take.
constexpr NodeId kMostBounds = 64;

Buffer<EdgeId> set_offsets(std::span<const NodeId> sizes) {
  Buffer<EdgeId> offsets(sizes.size() + 1);
  offsets[0] = 0;
  std::inclusive_scan(sizes.begin(), sizes.end(), offsets.begin() + 1, std::plus{}, EdgeId{0});
  return offsets;
}

// The sets that hold each node.
class SetIndex {
 public:
  SetIndex(std::span<const std::int64_t> counts, std::span<const EdgeId> offsets,
           std::span<const NodeId> members, Context& ctx)
      : starts_(counts.size() + 1), sets_(members.size()) {
    // Filling moves each node's cursor, kept one place on, from its start to its end.
    starts_[0] = 0;
    std::exclusive_scan(counts.begin(), counts.end(), starts_.begin() + 1, EdgeId{0});
    Pacer pacer;
    for (std::int32_t set = 0; set + 1 < std::ssize(offsets); ++set) {
      pacer.spend(offsets[set + 1] - offsets[set], ctx);
      for (EdgeId i = offsets[set], end = offsets[set + 1]; i < end; ++i) {
        sets_[starts_[members[i] + 1]++] = set;
      }
    }
  }

  std::span<const std::int32_t> holding(NodeId v) const {
    return {sets_.data() + starts_[v], sets_.data() + starts_[v + 1]};
  }

 private:
  Buffer<EdgeId> starts_;
  Buffer<std::int32_t> sets_;
};

template <class GainOf>
std::int64_t largest_gains(LazyGreedy& queue, NodeId k, GainOf gain_of) {
  std::vector<LazyGreedy::Entry> best;
  while (std::ssize(best) < k && !queue.empty()) best.push_back(queue.take(gain_of));
  std::int64_t sum = 0;
  for (const LazyGreedy::Entry& entry : best) {
    sum += entry.gain;
    queue.put_back(entry);
  }
  return sum;
}

}  // namespace

std::tuple<Buffer<NodeId>, Buffer<std::int64_t>, std::int64_t> cover_sets(
    NodeId num_nodes, std::span<const NodeId> sizes, std::span<const NodeId> members, NodeId k,
    Context& ctx) {
  const Buffer<EdgeId> offsets = set_offsets(sizes);
  Pacer pacer;
  Buffer<std::int64_t> open_sets(num_nodes, 0);
  for (const NodeId v : members) {
    pacer.spend(1, ctx);
    ++open_sets[v];
  }
  const SetIndex index(open_sets, offsets, members, ctx);
  const auto gain_of = [&](NodeId v) {
    pacer.spend(32, ctx);
    return open_sets[v];
  };

  LazyGreedy queue(open_sets);
  Buffer<std::uint8_t> is_covered(sizes.size(), 0);
  Buffer<NodeId> seeds(k);
  Buffer<std::int64_t> gains(k);
  std::int64_t covered = 0;
  std::int64_t bound = std::ssize(sizes);
  for (NodeId step = 0; step < k; ++step) {
    if (step % ceil_div(k, kMostBounds) == 0) {
      bound = std::min(bound, covered + largest_gains(queue, k, gain_of));
    }
    seeds[step] = queue.take(gain_of).node;
    gains[step] = open_sets[seeds[step]];
    covered += gains[step];
    for (const std::int32_t set : index.holding(seeds[step])) {
      if (std::exchange(is_covered[set], 1) != 0) continue;
      pacer.spend(sizes[set], ctx);
      for (const NodeId v : members.subspan(offsets[set], sizes[set])) --open_sets[v];
    }
  }
  bound = std::min(bound, covered + largest_gains(queue, k, gain_of));
  return {std::move(seeds), std::move(gains), bound};
}

Buffer<std::int64_t> sets_added(NodeId num_nodes, std::span<const NodeId> sizes,
                                std::span<const NodeId> members, std::span<const NodeId> seeds,
                                Context& ctx) {
  const auto k = static_cast<NodeId>(seeds.size());
  Buffer<NodeId> rank(num_nodes, k);
  for (NodeId i = 0; i < k; ++i) rank[seeds[i]] = i;
  const Buffer<EdgeId> offsets = set_offsets(sizes);
  PerWorker<Buffer<std::int64_t>> tallies(ctx);
  parallel_ranges(ctx, sizes.size(), 1024, [&](std::size_t begin, std::size_t end, int worker) {
    Buffer<std::int64_t>& tally = tallies.get(worker, k + 1, 0);
    for (std::size_t set = begin; set < end; ++set) {
      NodeId least = k;
      for (const NodeId v : members.subspan(offsets[set], sizes[set])) {
        least = std::min(least, rank[v]);
      }
      ++tally[least];
    }
  });
  Buffer<std::int64_t> added;
  tallies.for_each([&](Buffer<std::int64_t>& tally) { add_tally(added, tally); });
  added.resize(k, 0);
  return added;
}

}  // namespace tiekit
