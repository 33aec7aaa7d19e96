#include "models/distance_likelihood.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <numbers>

#include "core/simd.hpp"

namespace tiekit {
namespace {

// Log-odds beyond this change no sum, and would lead to subnormal numbers.
constexpr double kCertain = 200;
// Sums run in this many lanes at every vector level, so that all give the same bits.
constexpr std::size_t kWidth = 8;
// Each pair of a run adds a factor of up to 2 to a product, which must not overflow.
constexpr std::size_t kRunLength = 512;

using Numbers = std::array<double, kRunLength>;

std::size_t padded(std::size_t count) { return (count + kWidth - 1) / kWidth * kWidth; }

// exp(x) to a few roundings, for x from -kCertain to 0. Unlike the library's, it vectorises.
TIEKIT_INLINE inline double exponential(double x) {
  constexpr double kRounder = 0x1.8p52;
  constexpr double kLn2Head = 0x1.62e42fee00000p-1;
  constexpr double kLn2Tail = 0x1.a39ef35793c76p-33;
  constexpr auto kTaylor = [] {
    std::array<double, 14> terms{1};
    for (std::size_t k = 1; k < terms.size(); ++k) terms[k] = terms[k - 1] / static_cast<double>(k);
    return terms;
  }();
  const double shifted = x * std::numbers::log2e + kRounder;
  const double twos = shifted - kRounder;
  const double rest = x - twos * kLn2Head - twos * kLn2Tail;
  const double square = rest * rest;
  double series = 0;
#pragma GCC unroll 7
  for (int k = 12; k >= 0; k -= 2) series = series * square + (kTaylor[k] + kTaylor[k + 1] * rest);
  return series * std::bit_cast<double>((std::bit_cast<std::uint64_t>(shifted) + 1023) << 52);
}

template <class Operation = std::plus<>, class Term>
TIEKIT_INLINE inline double fold(std::size_t count, Term term, double start = 0) {
  constexpr Operation kJoin;
  std::array<double, kWidth> s{};
  s.fill(start);
  for (std::size_t first = 0; first < count; first += kWidth) {
#pragma GCC unroll 1
    for (std::size_t lane = 0; lane < kWidth; ++lane) s[lane] = kJoin(s[lane], term(first + lane));
  }
  return kJoin(kJoin(kJoin(s[0], s[4]), kJoin(s[2], s[6])),
               kJoin(kJoin(s[1], s[5]), kJoin(s[3], s[7])));
}

}  // namespace

// The pairs of u with `count` nodes from `first` on, padded to `width`.
struct DistanceLikelihood::Run {
  std::size_t u, first, count, width;
  alignas(64) Numbers distance, odds, small, residual, pull;
};

DistanceLikelihood::DistanceLikelihood(const Csr& g, int dimension,
                                       std::span<const double> covariates,
                                       std::span<const double> parameters, double smoothing,
                                       Context& ctx)
    : g_(g),
      reversed_(g.transposed(ctx)),
      n_(g.num_nodes()),
      dimension_(dimension),
      stride_(padded(n_) + kWidth),
      covariates_(covariates),
      parameters_(parameters),
      coefficients_(parameters.subspan(n_ * dimension)),
      smoothing_(smoothing),
      by_axis_(dimension_ * stride_, 0.0) {
  for (NodeId u = 0; u < g.num_nodes(); ++u) note_move(u);
}

void DistanceLikelihood::note_move(NodeId u) {
  for (std::size_t d = 0; d < dimension_; ++d) {
    by_axis_[d * stride_ + u] = parameters_[u * dimension_ + d];
  }
}

TIEKIT_INLINE inline void DistanceLikelihood::measure(Run& run) const {
  const std::size_t width = run.width;
  std::fill_n(run.distance.begin(), width, smoothing_);
  for (std::size_t d = 0; d < dimension_; ++d) {
    const double here = parameters_[run.u * dimension_ + d];
    const double* const there = &by_axis_[d * stride_ + run.first];
    for (std::size_t i = 0; i < width; ++i)
      run.distance[i] += (there[i] - here) * (there[i] - here);
  }
  for (std::size_t i = 0; i < width; ++i) run.distance[i] = std::sqrt(run.distance[i]);
  std::fill_n(run.pull.begin(), width, 0.0);
}

// Returns the log-likelihood of the run's ties in one direction.
TIEKIT_INLINE inline double DistanceLikelihood::add_ties(Run& run, bool incoming,
                                                         double* slopes) const {
  const std::size_t width = run.width;
  const std::size_t count = run.count;
  const std::size_t step = incoming ? n_ : 1;
  const auto covariate = [&](std::size_t k) {
    const std::size_t cell = incoming ? run.first * n_ + run.u : run.u * n_ + run.first;
    return &covariates_[(k - 1) * n_ * n_ + cell];
  };
  const double intercept = coefficients_[0];
  for (std::size_t i = 0; i < width; ++i) run.odds[i] = intercept - run.distance[i];
  for (std::size_t k = 1; k < coefficients_.size(); ++k) {
    const double* const values = covariate(k);
    const double coefficient = coefficients_[k];
    for (std::size_t i = 0; i < count; ++i) run.odds[i] += coefficient * values[i * step];
  }
  // Neither the padding nor u itself is a pair.
  std::fill(run.odds.begin() + count, run.odds.begin() + width, -kCertain);
  if (run.u >= run.first && run.u < run.first + count) run.odds[run.u - run.first] = -kCertain;

  const auto row = (incoming ? reversed_ : g_).neighbors(static_cast<NodeId>(run.u));
  const std::span<const NodeId> tied(
      std::ranges::lower_bound(row, static_cast<NodeId>(run.first)),
      std::ranges::lower_bound(row, static_cast<NodeId>(run.first + count)));
  double value = 0;
  for (const NodeId v : tied) value += run.odds[v - run.first];
  for (std::size_t i = 0; i < width; ++i) run.small[i] = std::min(std::abs(run.odds[i]), kCertain);
  for (std::size_t i = 0; i < width; ++i) run.small[i] = exponential(-run.small[i]);
  value -= fold(width, [&](std::size_t i) { return run.odds[i] + std::abs(run.odds[i]); }) / 2;
  value -=
      std::log(fold<std::multiplies<>>(width, [&](std::size_t i) { return 1 + run.small[i]; }, 1));
  if (slopes == nullptr) return value;

  // The tie minus its probability.
  for (std::size_t i = 0; i < width; ++i) {
    const double small = run.small[i];
    run.residual[i] = -std::max(small, std::copysign(1.0, run.odds[i])) / (1 + small);
  }
  for (const NodeId v : tied) run.residual[v - run.first] += 1;
  for (std::size_t i = 0; i < width; ++i) run.pull[i] += run.residual[i];
  double* const of_coefficients = slopes + by_axis_.size();
  of_coefficients[0] += fold(width, [&](std::size_t i) { return run.residual[i]; });
  for (std::size_t k = 1; k < coefficients_.size(); ++k) {
    const double* const values = covariate(k);
    for (std::size_t i = 0; i < count; ++i) run.small[i] = run.residual[i] * values[i * step];
    of_coefficients[k] += fold(width, [&](std::size_t i) { return run.small[i]; });
  }
  return value;
}

TIEKIT_INLINE inline void DistanceLikelihood::add_pulls(Run& run, double* slopes) const {
  const std::size_t width = run.width;
  for (std::size_t i = 0; i < width; ++i) run.pull[i] /= run.distance[i];
  for (std::size_t d = 0; d < dimension_; ++d) {
    const double here = parameters_[run.u * dimension_ + d];
    const double* const there = &by_axis_[d * stride_ + run.first];
    double* const theirs = &slopes[d * stride_ + run.first];
    for (std::size_t i = 0; i < width; ++i) {
      theirs[i] -= run.small[i] = run.pull[i] * (there[i] - here);
    }
    slopes[d * stride_ + run.u] += fold(width, [&](std::size_t i) { return run.small[i]; });
  }
}

double DistanceLikelihood::of_pairs(NodeId u, NodeId first, double* slopes) const {
  return with_simd([&]<SimdLevel>() TIEKIT_INLINE {
    Run run;
    run.u = u;
    double value = 0;
    for (run.first = first; run.first < n_; run.first += kRunLength) {
      run.count = std::min(n_ - run.first, kRunLength);
      run.width = padded(run.count);
      measure(run);
      value += add_ties(run, false, slopes);
      if (g_.directed()) value += add_ties(run, true, slopes);
      if (slopes != nullptr) add_pulls(run, slopes);
    }
    return value;
  });
}

double DistanceLikelihood::total(Context& ctx, Buffer<double>* gradient) const {
  const std::int64_t tasks = std::clamp(g_.num_nodes() / 128, 1, 32);
  const std::size_t size = gradient != nullptr ? by_axis_.size() + coefficients_.size() : 0;
  std::vector<Buffer<double>> parts(tasks);
  const double sum = parallel_sum(ctx, tasks, [&](std::int64_t task) {
    parts[task].assign(size, 0.0);
    double part = 0;
    for (auto u = static_cast<NodeId>(task); u < g_.num_nodes(); u += static_cast<NodeId>(tasks)) {
      ctx.checkpoint();
      part += of_pairs(u, u + 1, size > 0 ? parts[task].data() : nullptr);
    }
    return part;
  });
  if (gradient == nullptr) return sum;
  for (const auto& part : parts) {
    double* slope = gradient->data();
    for (std::size_t u = 0; u < n_; ++u) {
      for (std::size_t d = 0; d < dimension_; ++d) *slope++ += part[d * stride_ + u];
    }
    for (std::size_t k = by_axis_.size(); k < size; ++k) *slope++ += part[k];
  }
  return sum;
}

}  // namespace tiekit
