#include "spread/simulate.hpp"

#include "spread/cascade.hpp"

namespace tiekit {
namespace {

// A count for each node. A block is zeroed on first use, as cascades may stay in a corner.
class NodeCounts {
 public:
  explicit NodeCounts(NodeId n)
      : in_use_(ceil_div(n, kBlock), 0), counts_(in_use_.size() * kBlock) {}

  void add(NodeId v, std::int32_t count) {
    if (in_use_[v / kBlock] == 0) [[unlikely]] {
      in_use_[v / kBlock] = 1;
      std::fill_n(&counts_[v - v % kBlock], kBlock, 0);
    }
    counts_[v] += count;
  }

  // Calls visit(v, count) for each count above zero, in order.
  template <class Visit>
  void for_each(Visit visit, Context& ctx) const {
    for (std::size_t block = 0; block < in_use_.size(); ++block) {
      if (in_use_[block] == 0) continue;
      ctx.checkpoint();
      for (std::size_t v = block * kBlock; v < (block + 1) * kBlock; ++v) {
        if (counts_[v] > 0) visit(static_cast<NodeId>(v), counts_[v]);
      }
    }
  }

 private:
  static constexpr std::uint32_t kBlock = 256;
  Buffer<std::uint8_t> in_use_;
  Buffer<std::int32_t> counts_;
};

}  // namespace

std::tuple<Buffer<std::int64_t>, Buffer<NodeId>, Buffer<std::int32_t>> cascade_trials(
    const Csr& g, double common, std::span<const double> starts, std::span<const NodeId> seeds,
    std::uint64_t seed, std::int64_t first, std::int64_t last, Context& ctx) {
  const Influence influence{g, common, starts};
  PerWorker<Cascade> cascades(ctx);
  PerWorker<NodeCounts> tallies(ctx);
  Buffer<std::int64_t> sizes(last - first);
  ctx.expect(last - first);
  parallel_trials(ctx, first, last, [&](std::int64_t trial, int worker) {
    Cascade& cascade = cascades.get(worker, influence);
    cascade.run(seeds, trial_key(seed, trial), ctx);
    NodeCounts& tally = tallies.get(worker, g.num_nodes());
    for (const NodeId v : cascade.reached()) tally.add(v, 1);
    sizes[trial - first] = std::ssize(cascade.reached());
  });
  NodeCounts& total = tallies.get(0, g.num_nodes());
  tallies.for_each([&](const NodeCounts& tally) {
    if (&tally != &total)
      tally.for_each([&](NodeId v, std::int32_t count) { total.add(v, count); }, ctx);
  });
  Buffer<NodeId> reached;
  Buffer<std::int32_t> times_active;
  const auto list = [&](NodeId v, std::int32_t count) {
    reached.push_back(v);
    times_active.push_back(count);
  };
  total.for_each(list, ctx);
  return {std::move(sizes), std::move(reached), std::move(times_active)};
}

Buffer<std::int64_t> seed_gains(const Csr& g, double common, std::span<const double> starts,
                                std::span<const NodeId> seeds, std::uint64_t seed,
                                std::int64_t first, std::int64_t last, Context& ctx) {
  const Influence influence{g, common, starts};
  const std::int64_t trials = last - first;
  PerWorker<Cascade> cascades(ctx);
  PerWorker<Buffer<std::uint64_t>> covered(ctx);
  PerWorker<Buffer<NodeId>> to_uncover(ctx);
  Buffer<std::int64_t> gains(std::ssize(seeds) * trials, 0);
  parallel_trials(ctx, first, last, [&](std::int64_t trial, int worker) {
    Cascade& cascade = cascades.get(worker, influence);
    Buffer<std::uint64_t>& bits = covered.get(worker, ceil_div(g.num_nodes(), 64), 0);
    Buffer<NodeId>& reached = to_uncover.get(worker);
    for (const NodeId u : reached) bits[u >> 6] = 0;
    reached.clear();
    const std::uint64_t key = trial_key(seed, trial);
    for (std::int64_t i = 0; i < std::ssize(seeds); ++i) {
      if ((bits[seeds[i] >> 6] >> (seeds[i] & 63) & 1) != 0) continue;
      cascade.run(seeds.subspan(i, 1), key, ctx, bits.data());
      gains[i * trials + trial - first] = std::ssize(cascade.reached());
      for (const NodeId u : cascade.reached()) {
        bits[u >> 6] |= std::uint64_t{1} << (u & 63);
        reached.push_back(u);
      }
    }
  });
  return gains;
}

Buffer<NodeId> cascade_rounds(const Csr& g, double common, std::span<const double> starts,
                              std::span<const NodeId> seeds, std::uint64_t seed, Context& ctx) {
  Cascade cascade({g, common, starts});
  cascade.run(seeds, trial_key(seed, 0), ctx);
  Buffer<NodeId> rounds(g.num_nodes(), -1);
  NodeId round = 0;
  for (NodeId i = 0; i < std::ssize(cascade.reached()); ++i) {
    round += i == cascade.round_ends()[round];
    rounds[cascade.reached()[i]] = round;
  }
  return rounds;
}

Buffer<NodeId> fixed_threshold_rounds(const Csr& g, double common, std::span<const NodeId> seeds,
                                      std::span<const double> thresholds, Context& ctx) {
  constexpr double kSlack = 1e-12;  // Ten weights of 0.1 must meet a threshold of 1.
  const Influence influence{g, common, {}};
  Buffer<NodeId> rounds(g.num_nodes(), -1);
  Buffer<double> pressure(g.num_nodes(), 0.0);
  Buffer<NodeId> queue(seeds.begin(), seeds.end());
  const auto consider = [&](NodeId v, NodeId round) {
    if (rounds[v] >= 0 || pressure[v] < thresholds[v] - kSlack) return;
    rounds[v] = round;
    queue.push_back(v);
  };
  for (const NodeId v : seeds) rounds[v] = 0;
  for (NodeId v = 0; v < g.num_nodes(); ++v) consider(v, 1);
  Pacer pacer;
  std::size_t next = 0;
  while (next < queue.size()) {
    const NodeId u = queue[next++];
    pacer.spend(g.degree(u) + 1, ctx);
    for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
      pressure[g.target(arc)] += influence.chance(arc);
      consider(g.target(arc), rounds[u] + 1);
    }
  }
  return rounds;
}

}  // namespace tiekit
