#include "centrality/hits.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "linalg/lanczos.hpp"
#include "linalg/sweep.hpp"

namespace tiekit {

std::tuple<Buffer<double>, Buffer<double>> hits(const Csr& g, std::span<const double> start,
                                                double tol, std::int64_t iterations,
                                                std::int64_t max_steps, Context& ctx) {
  const NodeId n = g.num_nodes();
  Buffer<double> hubs(n, 1.0 / n);
  Buffer<double> authorities = hubs;
  const double heaviest = g.weighted() ? std::ranges::max(g.values()) : 1;
  if (g.num_arcs() == 0 || heaviest == 0) return {std::move(hubs), std::move(authorities)};

  std::ranges::copy(start, hubs.begin());
  make_distribution(hubs, ctx);
  const Sweep outgoing(g, ctx);
  const auto reversed = g.directed() ? std::make_unique<Sweep>(g.transposed(ctx), ctx) : nullptr;
  const Sweep& incoming = reversed ? *reversed : outgoing;
  // Scaled so that the squares of very large or small weights stay in range.
  const auto multiply = [&, by = 1 / heaviest](const Sweep& a, const double* x, double* y) {
    if (by == 1) return a.multiply(x, y, ctx);
    a.multiply(x, y, ctx, [y, by](std::int64_t i) { return Sums<1>{y[i] *= by}; });
  };
  const SymmetricOperator round_trip = [&](const double* from, double* to) {
    multiply(incoming, from, authorities.data());
    multiply(outgoing, authorities.data(), to);
  };
  Buffer<double> next(n);
  const auto plain_step = [&] {
    round_trip(hubs.data(), next.data());
    make_distribution(next, ctx);
    hubs.swap(next);
    return sum_vectors(ctx, n, [a = hubs.data(), b = next.data()](std::int64_t i) {
      return Sums<1>{std::abs(a[i] - b[i])};
    })[0];
  };

  if (iterations >= 0) {
    ctx.expect(iterations);
    for (std::int64_t done = 0; done < iterations; ++done, ctx.advance()) plain_step();
  } else {
    // Lanczos measures its residual in another norm, so a second, tighter round may be needed.
    double goal = tol / 8;
    do {
      if (goal < 1e-19) throw ConvergenceError("HITS cannot reach this tol; raise it");
      hubs = largest_eigenpair(round_trip, std::move(hubs), std::max(goal, 1e-15), max_steps, ctx)
                 .vector;
      make_distribution(hubs, ctx);
      goal /= 32;
    } while (!(plain_step() <= tol));
    hubs.swap(next);  // These are the hubs whose residual was measured.
  }
  make_distribution(authorities, ctx);
  return {std::move(hubs), std::move(authorities)};
}

}  // namespace tiekit
