#include "spread/adoption.hpp"

#include "core/random.hpp"
#include "core/trials.hpp"
#include "spread/tally.hpp"

namespace tiekit {

std::tuple<Buffer<NodeId>, Buffer<double>, Buffer<std::int32_t>> adoption_trials(
    const Csr& g, double for_new, double for_old, std::span<const double> tastes, double beta,
    std::span<const NodeId> seeds, std::span<const double> times, NodeId enough, std::uint64_t seed,
    std::int64_t first, std::int64_t last, Context& ctx) {
  const NodeId n = g.num_nodes();
  const Csr& incoming = g.transposed(ctx);
  const auto choice = [&](NodeId v, std::span<const std::uint8_t> adopts, Random& random) {
    double from_new = 0;
    double from_all = 0;
    for (EdgeId arc = incoming.begin(v); arc < incoming.end(v); ++arc) {
      from_new += incoming.value(arc) * adopts[incoming.target(arc)];
      from_all += incoming.value(arc);
    }
    const double advantage = tastes[v] + for_new * from_new - for_old * (from_all - from_new);
    if (beta < kInfinity) return random.uniform() * (1 + std::exp(-beta * advantage)) < 1;
    const double rounding = 1e-12 * (for_new + for_old) * from_all;
    return std::abs(advantage) <= rounding ? adopts[v] != 0 : advantage > 0;
  };

  Buffer<NodeId> adopters((last - first) * times.size());
  Buffer<double> waits(last - first);
  PerWorker<Buffer<std::int32_t>> tallies(ctx);
  ctx.expect(last - first);
  parallel_trials(ctx, first, last, [&](std::int64_t trial, int worker) {
    Random random(seed, trial);
    Buffer<std::uint8_t> adopts(n, 0);
    for (const NodeId v : seeds) adopts[v] = 1;
    auto count = static_cast<NodeId>(seeds.size());
    double wait = count >= enough ? 0 : kInfinity;
    double next = n > 0 ? random.exponential() / n : kInfinity;
    Pacer pacer;
    for (std::size_t point = 0; point < times.size(); ++point) {
      while (next <= times[point]) {
        const NodeId v = random.below(n);
        pacer.spend(incoming.degree(v) + 16, ctx);
        const bool chosen = choice(v, adopts, random);
        count += chosen - std::exchange(adopts[v], chosen);
        if (count >= enough) wait = std::min(wait, next);
        next += random.exponential() / n;
      }
      adopters[(trial - first) * times.size() + point] = count;
    }
    waits[trial - first] = wait;
    Buffer<std::int32_t>& tally = tallies.get(worker, n, 0);
    for (NodeId v = 0; v < n; ++v) tally[v] += adopts[v];
  });
  Buffer<std::int32_t> times_adopted(n, 0);
  tallies.for_each([&](Buffer<std::int32_t>& tally) { add_tally(times_adopted, tally); });
  return {std::move(adopters), std::move(waits), std::move(times_adopted)};
}

}  // namespace tiekit
