// The latent distance model's likelihood and posterior. O(n^2) a pass.
#include "models/latent_space.hpp"

#include "core/random.hpp"
#include "models/distance_likelihood.hpp"

namespace tiekit {
namespace {

constexpr double kCoefficientVariance = 100;

// Random-walk Metropolis on one block of parameters, under a normal prior.
class Walk {
 public:
  Walk(std::span<double> block, double variance, double step)
      : block_(block), before_(block.size()), variance_(variance), step_(step) {}

  template <class LogLikelihood>
  void move(LogLikelihood log_likelihood, bool tune, Random& random) {
    std::ranges::copy(block_, before_.begin());
    double gain = -log_likelihood();
    for (double& x : block_) {
      const double moved = x + step_ * random.normal();
      gain += (x * x - moved * moved) / (2 * variance_);
      x = moved;
    }
    const bool accepted = gain + log_likelihood() > -random.exponential();
    if (!accepted) std::ranges::copy(before_, block_.begin());
    // Settles where three moves in ten are accepted.
    if (tune) step_ *= std::exp(accepted ? 0.07 : -0.03);
  }

 private:
  std::span<double> block_;
  std::vector<double> before_;
  double variance_;
  double step_;
};

}  // namespace

std::tuple<double, Buffer<double>> latent_likelihood(const Csr& g, int dimension,
                                                     std::span<const double> covariates,
                                                     std::span<const double> parameters,
                                                     double smoothing, Context& ctx) {
  Buffer<double> gradient(parameters.size(), 0.0);
  const double value = DistanceLikelihood(g, dimension, covariates, parameters, smoothing, ctx)
                           .total(ctx, &gradient);
  return {value, std::move(gradient)};
}

Buffer<double> latent_posterior(const Csr& g, int dimension, std::span<const double> covariates,
                                std::span<const double> parameters, double position_variance,
                                std::int64_t burn_in, std::int64_t interval, std::int64_t draws,
                                std::uint64_t seed, Context& ctx) {
  std::vector<double> current(parameters.begin(), parameters.end());
  DistanceLikelihood likelihood(g, dimension, covariates, current, 0, ctx);
  std::vector<Walk> walks;
  std::span<double> rest = current;
  for (NodeId u = 0; u < g.num_nodes(); ++u, rest = rest.subspan(dimension)) {
    walks.emplace_back(rest.first(dimension), position_variance, 1.0);
  }
  for (double& x : rest) walks.emplace_back(std::span(&x, 1), kCoefficientVariance, 0.1);

  Buffer<double> kept;
  kept.reserve(draws * current.size());
  Random random(seed);
  ctx.expect(burn_in + draws * interval);
  for (std::int64_t sweep = 1 - burn_in; sweep <= draws * interval; ++sweep) {
    for (NodeId block = 0; block < std::ssize(walks); ++block) {
      ctx.checkpoint();
      const auto affected = [&] {
        return block < g.num_nodes() ? likelihood.of_node(block) : likelihood.total(ctx);
      };
      walks[block].move(affected, sweep <= 0, random);
      if (block < g.num_nodes()) likelihood.note_move(block);
    }
    if (sweep > 0 && sweep % interval == 0) kept.insert(kept.end(), current.begin(), current.end());
    ctx.advance();
  }
  return kept;
}

}  // namespace tiekit
