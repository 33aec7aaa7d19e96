#include "spread/coverage.hpp"

#include <array>
#include <optional>

#include "core/filled.hpp"
#include "core/trials.hpp"
#include "spread/tally.hpp"
#include "traversal/falling_scores.hpp"

namespace tiekit {
namespace {

// The bound holds at every step, and costs O(k log n) to take.
constexpr NodeId kMostBounds = 64;
// The index lists this many nodes a seed, and as many times more whenever a seed is not among them.
constexpr std::int64_t kIndexGrowth = 8;

// Sets given end to end. Where one starts is kept only for every kStride-th, as sets can be tiny.
class SetList {
 public:
  static constexpr std::int64_t kStride = 16;

  SetList(std::span<const NodeId> sizes, std::span<const NodeId> members, Context& ctx)
      : sizes_(sizes), members_(members), starts_(ceil_div(std::ssize(sizes), kStride)) {
    EdgeId start = 0;
    for (std::int64_t set = 0; set < size(); start += sizes[set++]) {
      if (set % kGrain == 0) ctx.checkpoint();
      if (set % kStride == 0) starts_[set / kStride] = start;
    }
  }

  std::int64_t size() const { return std::ssize(sizes_); }

  // Calls visit(set, members) for the sets of [first, last), which is not empty.
  template <class Visit>
  void for_each(std::int64_t first, std::int64_t last, Visit visit) const {
    EdgeId start = starts_[first / kStride];
    for (std::int64_t set = first - first % kStride; set < first; ++set) start += sizes_[set];
    for (std::int64_t set = first; set < last; start += sizes_[set++]) {
      visit(set, members_.subspan(start, sizes_[set]));
    }
  }

  // Calls visit(set, member) for the members that pass a test, in order. No set may be empty.
  // Neither the ends of small sets nor the test can be predicted, so neither is a branch.
  template <class Wanted, class Visit>
  void for_each_wanted(Wanted wanted, Visit visit, Context& ctx) const {
    constexpr EdgeId kBlock = 2048;
    std::array<std::uint8_t, kBlock> starts_here;
    std::array<std::pair<std::int32_t, NodeId>, kBlock> found;
    std::int32_t set = -1;
    std::int64_t unseen = 0;
    EdgeId start = 0;
    for (EdgeId base = 0; base < std::ssize(members_); base += kBlock) {
      ctx.checkpoint();
      const EdgeId count = std::min(kBlock, std::ssize(members_) - base);
      starts_here.fill(0);
      for (; start < base + count; start += sizes_[unseen++]) starts_here[start - base] = 1;
      auto next = found.begin();
      for (EdgeId i = 0; i < count; ++i) {
        *next = {set += starts_here[i], members_[base + i]};
        next += wanted(members_[base + i]);
      }
      for (const auto& [holder, v] : std::span(found.begin(), next)) visit(holder, v);
    }
  }

 private:
  std::span<const NodeId> sizes_;
  std::span<const NodeId> members_;
  Buffer<EdgeId> starts_;
};

using Leaders = std::vector<FallingScores::Entry>;

// The sets that hold each of the nodes that lie in the most. Few others ever become seeds.
class SetIndex {
 public:
  // A leader's score is the number of sets not yet covered that hold it.
  SetIndex(NodeId num_nodes, const SetList& sets, std::span<const std::uint8_t> is_covered,
           const Leaders& leaders, Context& ctx)
      : slot_(filled(num_nodes, kNoNode, ctx)) {
    // Filling moves each node's cursor, kept one place on, from its start to its end.
    starts_.assign(2, 0);
    for (const auto [count, v] : leaders) {
      slot_[v] = static_cast<NodeId>(starts_.size() - 2);
      starts_.push_back(starts_.back() + count);
    }
    sets_.resize(starts_.back());
    sets.for_each_wanted([slot = slot_.data()](NodeId v) { return slot[v] != kNoNode; },
                         [&](std::int32_t set, NodeId v) {
                           if (is_covered[set] == 0) sets_[starts_[slot_[v] + 1]++] = set;
                         },
                         ctx);
  }

  bool lists(NodeId v) const { return slot_[v] != kNoNode; }
  std::span<const std::int32_t> holding(NodeId v) const {
    return {sets_.data() + starts_[slot_[v]], sets_.data() + starts_[slot_[v] + 1]};
  }

 private:
  Buffer<NodeId> slot_;
  Buffer<EdgeId> starts_;
  Buffer<std::int32_t> sets_;
};

template <class GainOf>
Leaders peek(FallingScores& queue, std::int64_t count, GainOf gain_of) {
  Leaders leaders;
  while (std::ssize(leaders) < count && !queue.empty()) leaders.push_back(queue.take(gain_of));
  for (const FallingScores::Entry& entry : leaders) queue.put_back(entry);
  return leaders;
}

template <class GainOf>
std::int64_t largest_gains(FallingScores& queue, NodeId k, GainOf gain_of) {
  std::int64_t sum = 0;
  for (const FallingScores::Entry& entry : peek(queue, k, gain_of)) sum += entry.score;
  return sum;
}

}  // namespace

std::tuple<Buffer<NodeId>, Buffer<std::int64_t>, std::int64_t> cover_sets(
    NodeId num_nodes, std::span<const NodeId> sizes, std::span<const NodeId> members, NodeId k,
    Context& ctx) {
  const SetList sets(sizes, members, ctx);
  Pacer pacer;
  Buffer<std::int64_t> open_sets = filled<std::int64_t>(num_nodes, 0, ctx);
  for (EdgeId first = 0; first < std::ssize(members); first += kGrain) {
    ctx.checkpoint();
    for (const NodeId v : members.subspan(first, std::min(kGrain, std::ssize(members) - first))) {
      ++open_sets[v];
    }
  }
  std::optional<SetIndex> index;
  std::int64_t listed = k;
  const auto gain_of = [&](NodeId v) {
    pacer.spend(32, ctx);
    return open_sets[v];
  };

  FallingScores queue(open_sets, ctx);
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
    if (gains[step] == 0) continue;
    if (!index || !index->lists(seeds[step])) {
      Leaders leaders = peek(queue, listed *= kIndexGrowth, gain_of);
      leaders.push_back({gains[step], seeds[step]});
      index.emplace(num_nodes, sets, is_covered, leaders, ctx);
    }
    for (const std::int32_t set : index->holding(seeds[step])) {
      if (std::exchange(is_covered[set], 1) != 0) continue;
      pacer.spend(sizes[set] + SetList::kStride, ctx);
      sets.for_each(set, set + 1, [&](std::int64_t /*set*/, std::span<const NodeId> nodes) {
        for (const NodeId v : nodes) --open_sets[v];
      });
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
  const SetList sets(sizes, members, ctx);
  PerWorker<Buffer<std::int64_t>> tallies(ctx);
  parallel_ranges(ctx, sets.size(), 1024, [&](std::int64_t begin, std::int64_t end, int worker) {
    Buffer<std::int64_t>& tally = tallies.get(worker, k + 1, 0);
    Pacer pacer;
    sets.for_each(begin, end, [&](std::int64_t /*set*/, std::span<const NodeId> nodes) {
      pacer.spend(std::ssize(nodes), ctx);
      NodeId least = k;
      for (const NodeId v : nodes) least = std::min(least, rank[v]);
      ++tally[least];
    });
  });
  Buffer<std::int64_t> added;
  tallies.for_each([&](Buffer<std::int64_t>& tally) { add_tally(added, tally); });
  added.resize(k, 0);
  return added;
}

}  // namespace tiekit
