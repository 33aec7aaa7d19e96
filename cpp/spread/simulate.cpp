#include "spread/simulate.hpp"

#include "spread/cascade.hpp"
#include "spread/tally.hpp"

namespace tiekit {

std::tuple<Buffer<std::int64_t>, Buffer<std::int32_t>> cascade_trials(
    const Csr& g, double common, std::span<const double> starts, std::span<const NodeId> seeds,
    std::uint64_t seed, std::int64_t first, std::int64_t last, Context& ctx) {
  const Influence influence{g, common, starts};
  PerWorker<Cascade> cascades(ctx);
  PerWorker<Buffer<std::int32_t>> tallies(ctx);
  Buffer<std::int64_t> sizes(last - first);
  ctx.expect(last - first);
  parallel_trials(ctx, first, last, [&](std::int64_t trial, int worker) {
    Cascade& cascade = cascades.get(worker, influence);
    cascade.run(seeds, trial_key(seed, trial), ctx);
    Buffer<std::int32_t>& tally = tallies.get(worker, g.num_nodes(), 0);
    for (const NodeId v : cascade.reached()) ++tally[v];
    sizes[trial - first] = std::ssize(cascade.reached());
  });
  Buffer<std::int32_t> times_active;
  tallies.for_each([&](Buffer<std::int32_t>& tally) { add_tally(times_active, tally); });
  times_active.resize(g.num_nodes(), 0);
  return {std::move(sizes), std::move(times_active)};
}

Buffer<std::int64_t> seed_gains(const Csr& g, double common, std::span<const double> starts,
                                std::span<const NodeId> seeds, std::uint64_t seed,
                                std::int64_t first, std::int64_t last, Context& ctx) {
  const Influence influence{g, common, starts};
  const std::int64_t trials = last - first;
  PerWorker<Cascade> cascades(ctx);
  PerWorker<Buffer<std::uint64_t>> covered(ctx);
  Buffer<std::int64_t> gains(std::ssize(seeds) * trials, 0);
  parallel_trials(ctx, first, last, [&](std::int64_t trial, int worker) {
    Cascade& cascade = cascades.get(worker, influence);
    Buffer<std::uint64_t>& bits = covered.get(worker, ceil_div(g.num_nodes(), 64));
    std::ranges::fill(bits, 0);
    const std::uint64_t key = trial_key(seed, trial);
    for (std::int64_t i = 0; i < std::ssize(seeds); ++i) {
      if ((bits[seeds[i] >> 6] >> (seeds[i] & 63) & 1) != 0) continue;
      cascade.run(seeds.subspan(i, 1), key, ctx, bits.data());
      gains[i * trials + trial - first] = std::ssize(cascade.reached());
      for (const NodeId u : cascade.reached()) bits[u >> 6] |= std::uint64_t{1} << (u & 63);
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
