// The latent distance model (Hoff, Raftery and Handcock, JASA 97, 2002): a tie's log-odds fall with
// the distance between its ends. O(n^2) a pass.
#include "models/latent_space.hpp"

#include "core/random.hpp"

namespace tiekit {
namespace {

// Keeps the distance differentiable where two nodes meet.
constexpr double kSmoothing = 1e-8;
constexpr double kCoefficientVariance = 100;

class Likelihood {
 public:
  Likelihood(const Csr& g, int dimension, std::span<const double> covariates,
             std::span<const double> parameters, Context& ctx)
      : g_(g),
        reversed_(g.transposed(ctx)),
        n_(g.num_nodes()),
        dimension_(dimension),
        covariates_(covariates),
        parameters_(parameters),
        coefficients_(parameters.subspan(n_ * dimension)) {}

  // The part from the pairs of u with the nodes from `first` on. Adds to `gradient`, if given.
  double of_node(NodeId u, NodeId first, double* gradient = nullptr) const {
    TieCursor sent(g_.neighbors(u), first);
    TieCursor received(reversed_.neighbors(u), first);
    const double* const here = &parameters_[u * dimension_];
    LogSum sum;
    for (NodeId v = first; v < g_.num_nodes(); ++v) {
      if (v == u) continue;
      const double* const there = &parameters_[v * dimension_];
      double square = kSmoothing;
      for (std::size_t d = 0; d < dimension_; ++d) {
        square += (here[d] - there[d]) * (here[d] - there[d]);
      }
      const double distance = std::sqrt(square);
      double residual = add_tie(u * n_ + v, sent.passes(v), distance, sum, gradient);
      if (g_.directed())
        residual += add_tie(v * n_ + u, received.passes(v), distance, sum, gradient);
      for (std::size_t d = 0; gradient != nullptr && d < dimension_; ++d) {
        const double pull = residual / distance * (there[d] - here[d]);
        gradient[u * dimension_ + d] += pull;
        gradient[v * dimension_ + d] -= pull;
      }
    }
    return sum.value();
  }

  double total(Context& ctx, Buffer<double>* gradient = nullptr) const {
    const std::int64_t tasks = std::clamp(g_.num_nodes() / 32, 1, 32);
    const std::size_t size = gradient != nullptr ? parameters_.size() : 0;
    std::vector<std::vector<double>> parts(tasks, std::vector<double>(size));
    const double sum = parallel_sum(ctx, tasks, [&](std::int64_t task) {
      double part = 0;
      for (auto u = static_cast<NodeId>(task); u < g_.num_nodes(); u += tasks) {
        ctx.checkpoint();
        part += of_node(u, u + 1, size > 0 ? parts[task].data() : nullptr);
      }
      return part;
    });
    for (const auto& part : parts) {
      for (std::size_t i = 0; i < size; ++i) (*gradient)[i] += part[i];
    }
    return sum;
  }

 private:
  // Walks a sorted row alongside rising nodes.
  struct TieCursor {
    TieCursor(std::span<const NodeId> row, NodeId first)
        : rest(std::ranges::lower_bound(row, first), row.end()) {}
    bool passes(NodeId v) {
      if (rest.empty() || rest.front() != v) return false;
      rest = rest.subspan(1);
      return true;
    }
    std::span<const NodeId> rest;
  };

  // linear - log(product): one logarithm serves hundreds of pairs.
  struct LogSum {
    double linear = 0;
    double product = 1;
    double value() const { return linear - std::log(product); }
  };

  // Returns the tie minus its probability.
  double add_tie(std::size_t cell, bool tied, double distance, LogSum& sum,
                 double* gradient) const {
    double log_odds = coefficients_[0] - distance;
    for (std::size_t k = 1; k < coefficients_.size(); ++k) {
      log_odds += coefficients_[k] * covariate(k, cell);
    }
    const double small = std::exp(-std::abs(log_odds));
    sum.linear += (tied ? log_odds : 0) - std::max(log_odds, 0.0);
    sum.product *= 1 + small;
    if (sum.product > 1e200) sum = {sum.value(), 1};
    if (gradient == nullptr) return 0;
    const double residual = (tied ? 1 : 0) - (log_odds > 0 ? 1 : small) / (1 + small);
    double* const slopes = gradient + n_ * dimension_;
    slopes[0] += residual;
    for (std::size_t k = 1; k < coefficients_.size(); ++k)
      slopes[k] += residual * covariate(k, cell);
    return residual;
  }

  double covariate(std::size_t k, std::size_t cell) const {
    return covariates_[(k - 1) * n_ * n_ + cell];
  }

  const Csr& g_;
  const Csr& reversed_;
  std::size_t n_;
  std::size_t dimension_;
  std::span<const double> covariates_;
  std::span<const double> parameters_;
  std::span<const double> coefficients_;
};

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
                                                     Context& ctx) {
  Buffer<double> gradient(parameters.size(), 0.0);
  const double value = Likelihood(g, dimension, covariates, parameters, ctx).total(ctx, &gradient);
  return {value, std::move(gradient)};
}

Buffer<double> latent_posterior(const Csr& g, int dimension, std::span<const double> covariates,
                                std::span<const double> parameters, double position_variance,
                                std::int64_t burn_in, std::int64_t interval, std::int64_t draws,
                                std::uint64_t seed, Context& ctx) {
  std::vector<double> current(parameters.begin(), parameters.end());
  const Likelihood likelihood(g, dimension, covariates, current, ctx);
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
        return block < g.num_nodes() ? likelihood.of_node(block, 0) : likelihood.total(ctx);
      };
      walks[block].move(affected, sweep <= 0, random);
    }
    if (sweep > 0 && sweep % interval == 0) kept.insert(kept.end(), current.begin(), current.end());
    ctx.advance();
  }
  return kept;
}

}  // namespace tiekit
