#include "community/smoothing.hpp"

#include "core/lanes.hpp"
#include "core/pinned.hpp"
#include "core/thread_tuner.hpp"

namespace tiekit::community {

Buffer<double> smooth(const Csr& g, std::span<const double> strengths,
                      std::span<const double> masses, std::span<const double> vectors,
                      double cutoff, int degree, Context& ctx) {
  const NodeId n = g.num_nodes();
  const std::int64_t width = std::ssize(vectors) / n;
  // The matrix is shifted and scaled so that the eigenvalues above the cutoff lie from -1 to 1.
  const double centre = 1 + cutoff / 2;
  const double radius = 1 - cutoff / 2;
  Buffer<std::pair<double, double>> factors(n);
  parallel_for(ctx, n, [&](NodeId v) {
    factors[v] = {(centre - strengths[v] / masses[v]) / radius, 1 / (masses[v] * radius)};
  });
  const std::vector<NodeId> bounds = balanced_bounds(g, kGrain / 4);
  Buffer<Row> now(n);
  Buffer<Row> before(n);
  const auto step = [&](double times) {
    pinned_tasks(ctx, std::ssize(bounds) - 1, [&](std::int64_t task) {
      with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE {
        using Values = Lanes<kLevel>;
        const Row* const x = now.data();
        for (NodeId v = bounds[task]; v < bounds[task + 1]; ++v) {
          Values sum(0.0);
          if (g.weighted()) {
            for (EdgeId arc = g.begin(v); arc < g.end(v); ++arc) {
              sum = sum + Values(g.value(arc)) * Values(x[g.target(arc)]);
            }
          } else {
            for (const NodeId u : g.neighbors(v)) sum = sum + Values(x[u]);
          }
          const auto [own, others] = factors[v];
          (Values(times * own) * Values(x[v]) + Values(times * others) * sum - Values(before[v]))
              .store(before[v]);
        }
      });
    });
    std::swap(now, before);
  };
  Buffer<double> result(vectors.size());
  ThreadTuner tuner(ctx);
  for (std::int64_t column = 0; column < width; column += kLanes) {
    parallel_for(ctx, n, [&](NodeId v) {
      std::copy_n(&vectors[v * width + column], kLanes, now[v].lane.begin());
      before[v] = {};
    });
    for (int power = 0; power < degree; ++power) {
      tuner.tick();
      step(power == 0 ? 1 : 2);
    }
    parallel_for(ctx, n,
                 [&](NodeId v) { std::ranges::copy(now[v].lane, &result[v * width + column]); });
  }
  return result;
}

}  // namespace tiekit::community
