#include "centrality/pagerank.hpp"

#include <cmath>

#include "core/thread_tuner.hpp"
#include "linalg/hubs_first.hpp"
#include "linalg/series.hpp"

namespace tiekit {

PageRank::PageRank(const Csr& g, double damping, Context& ctx)
    : order_(hubs_first(g, ctx)),
      incoming_(order_.empty() ? g.transposed(ctx)
                               : renumbered_for_sweeps(g.transposed(ctx), order_, ctx),
                ctx),
      damping_(damping),
      per_weight_(g.num_nodes()) {
  parallel_for(ctx, g.num_nodes(), [&](NodeId v) {
    const double weight = g.row_sum(order_.empty() ? v : order_[v]);
    per_weight_[v] = weight > 0 ? damping / weight : 0;
  });
}

Buffer<double> PageRank::in_own_order(std::span<const double> values, Context& ctx) const {
  Buffer<double> moved(values.size());
  parallel_for(ctx, values.size(),
               [&](std::size_t i) { moved[i] = values[order_.empty() ? i : order_[i]]; });
  return moved;
}

Buffer<double> PageRank::in_given_order(Buffer<double> values, Context& ctx) const {
  if (order_.empty()) return values;
  Buffer<double> moved(values.size());
  parallel_for(ctx, values.size(), [&](std::size_t i) { moved[order_[i]] = values[i]; });
  return moved;
}

double PageRank::step(Buffer<double>& ranks, std::span<const double> teleport, Buffer<double>& sent,
                      Buffer<double>& next, Context& ctx) const {
  const double* const x = ranks.data();
  const double linked =
      sum_vectors(ctx, incoming_.size(), [x, out = sent.data(), s = per_weight_.data()](auto i) {
        out[i] = s[i] * x[i];
        return Sums<1>{s[i] > 0 ? x[i] : 0.0};
      })[0];
  const double jumping = std::max(0.0, 1 - damping_ * linked);
  const double moved = incoming_.multiply(
      sent.data(), next.data(), ctx, [=, y = next.data(), to = teleport.data()](std::int64_t i) {
        y[i] += jumping * to[i];
        return Sums<1>{std::abs(y[i] - x[i])};
      })[0];
  ranks.swap(next);
  return moved;
}

Buffer<double> PageRank::solve(std::span<const double> jumps, double tol, Context& ctx) const {
  const Buffer<double> teleport = in_own_order(jumps, ctx);
  // A step that moves the ranks by d leaves them within d * damping / (1 - damping).
  const double small_enough = tol * (1 - damping_) / damping_;
  Buffer<double> ranks =
      estimate_series(incoming_, per_weight_, teleport, damping_, small_enough / 2, ctx);
  make_distribution(ranks, ctx);
  Buffer<double> sent(ranks.size());
  Buffer<double> next(ranks.size());
  // Each step must move less than the last; once that stops, only rounding is left.
  double least = kInfinity;
  for (std::int64_t steps = 0, stalled = 0; stalled < 50 && steps < 10'000'000; ++steps) {
    const double moved = step(ranks, teleport, sent, next, ctx);
    if (moved <= small_enough) return in_given_order(std::move(ranks), ctx);
    stalled = moved < least ? 0 : stalled + 1;
    least = std::min(least, moved);
  }
  throw ConvergenceError(
      "PageRank cannot reach this tol at this damping; raise tol or lower damping");
}

Buffer<double> PageRank::iterate(std::span<const double> jumps, std::int64_t count,
                                 Context& ctx) const {
  const Buffer<double> teleport = in_own_order(jumps, ctx);
  Buffer<double> ranks(teleport.size(), 1.0 / incoming_.size());
  Buffer<double> sent(ranks.size());
  Buffer<double> next(ranks.size());
  ctx.expect(count);
  ThreadTuner tuner(ctx);
  for (std::int64_t done = 0; done < count; ++done) {
    tuner.tick();
    step(ranks, teleport, sent, next, ctx);
    ctx.advance();
  }
  return in_given_order(std::move(ranks), ctx);
}

Buffer<double> pagerank(const Csr& g, double damping, std::span<const double> teleport, double tol,
                        std::int64_t iterations, Context& ctx) {
  if (g.num_nodes() == 0) return {};
  const Buffer<double> uniform(teleport.empty() ? g.num_nodes() : 0, 1.0 / g.num_nodes());
  if (teleport.empty()) teleport = uniform;
  const PageRank walk(g, damping, ctx);
  return iterations < 0 ? walk.solve(teleport, tol, ctx) : walk.iterate(teleport, iterations, ctx);
}

}  // namespace tiekit
