#include "spread/celf.hpp"

#include <numeric>

#include "spread/cascade.hpp"
#include "spread/simulate.hpp"
#include "traversal/falling_scores.hpp"

namespace tiekit {

std::tuple<Buffer<NodeId>, Buffer<std::int64_t>> celf(const Csr& g, double common,
                                                      std::span<const double> starts, NodeId k,
                                                      std::int64_t trials, std::uint64_t seed,
                                                      Context& ctx) {
  const Influence influence{g, common, starts};
  PerWorker<Cascade> cascades(ctx);
  const std::int64_t words = ceil_div(g.num_nodes(), 64);
  Buffer<std::uint64_t> covered(trials * words);
  Buffer<std::uint64_t> keys(trials);
  parallel_trials(ctx, 0, trials, [&](std::int64_t trial, int /*worker*/) {
    keys[trial] = trial_key(seed, trial);
    std::fill_n(covered.begin() + trial * words, words, 0);
  });

  Buffer<std::int64_t> gains(g.num_nodes(), trials);
  ctx.expect(g.num_nodes());
  parallel_trials(ctx, 0, g.num_nodes(), [&](std::int64_t node, int worker) {
    const auto v = static_cast<NodeId>(node);
    if (g.degree(v) == 0) return;
    Cascade& cascade = cascades.get(worker, influence);
    std::int64_t others = 0;
    Pacer pacer;
    for (const std::uint64_t key : keys) {
      cascade.run({&v, 1}, key, ctx);
      others += std::ssize(cascade.reached()) - 1;
      pacer.spend(std::ssize(cascade.reached()), ctx);
    }
    gains[v] += others;
  });

  Buffer<std::int64_t> added(trials);
  const auto measure = [&](NodeId v, bool keep) {
    parallel_trials(ctx, 0, trials, [&](std::int64_t trial, int worker) {
      std::uint64_t* const bits = &covered[trial * words];
      added[trial] = 0;
      if ((bits[v >> 6] >> (v & 63) & 1) != 0) return;
      Cascade& cascade = cascades.get(worker, influence);
      cascade.run({&v, 1}, keys[trial], ctx, bits);
      added[trial] = std::ssize(cascade.reached());
      if (!keep) return;
      for (const NodeId u : cascade.reached()) bits[u >> 6] |= std::uint64_t{1} << (u & 63);
    });
    return std::reduce(added.begin(), added.end());
  };

  FallingScores queue(gains, ctx);
  Buffer<NodeId> measured_at(g.num_nodes(), 0);
  Buffer<NodeId> seeds(k);
  ctx.expect(0);  // How many gains will be measured again is not known.
  for (NodeId step = 0; step < k; ++step) {
    const auto gain_of = [&](NodeId v) {
      if (std::exchange(measured_at[v], step) != step) gains[v] = measure(v, false);
      return gains[v];
    };
    seeds[step] = queue.take(gain_of).node;
    measure(seeds[step], true);
  }

  // The trials that chose the seeds flatter them.
  Buffer<std::int64_t> fresh_gains =
      seed_gains(g, common, starts, seeds, seed, trials, 2 * trials, ctx);
  return {std::move(seeds), std::move(fresh_gains)};
}

}  // namespace tiekit
