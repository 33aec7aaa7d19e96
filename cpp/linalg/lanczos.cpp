#include "linalg/lanczos.hpp"

#include <cmath>
#include <string>

#include "core/thread_tuner.hpp"
#include "linalg/vectors.hpp"

namespace tiekit {
namespace {

constexpr std::size_t kKeptVectors = 24;

// The operator as seen from the Krylov basis. beside[i] joins vectors i and i + 1.
struct Tridiagonal {
  std::vector<double> diagonal;
  std::vector<double> beside;

  // The pivots of (shift - T). They are all positive just when the shift is above every eigenvalue.
  bool factor(double shift, std::vector<double>& pivot) const {
    pivot.resize(diagonal.size());
    for (std::size_t i = 0; i < pivot.size(); ++i) {
      pivot[i] = shift - diagonal[i] - (i > 0 ? beside[i - 1] * (beside[i - 1] / pivot[i - 1]) : 0);
      if (!(pivot[i] > 0)) return false;
    }
    return true;
  }

  // Laguerre's step towards the largest eigenvalue from above, which never passes it.
  double step_down(const std::vector<double>& pivot) const {
    double slope = 0;  // Of the pivot in the shift, over the pivot; likewise its curve.
    double curve = 0;
    double first = 0;
    double second = 0;
    for (std::size_t i = 0; i < pivot.size(); ++i) {
      const double pull = i > 0 ? beside[i - 1] * (beside[i - 1] / pivot[i - 1]) : 0;
      curve = pull * (curve - 2 * slope * slope) / pivot[i];
      slope = (1 + pull * slope) / pivot[i];
      first += slope;
      second += slope * slope - curve;
    }
    const auto k = static_cast<double>(pivot.size());
    return k / (first + std::sqrt(std::max(0.0, (k - 1) * (k * second - first * first))));
  }

  // The largest eigenpair, given a value above it and the size of the entries.
  std::pair<double, std::vector<double>> largest(double above, double scale) const {
    const double margin = 0x1p-48 * scale;
    std::vector<double> pivot;
    std::vector<double> trial;
    for (double rise = margin; !factor(above, pivot); rise *= 2) above += rise;
    for (double step = step_down(pivot) - margin; step > margin;) {
      if (factor(above - step, trial)) {
        above -= step;
        pivot.swap(trial);
        step = step_down(pivot) - margin;
      } else {
        step /= 2;
      }
    }
    // Inverse iteration. Every term is positive, so even the tiny last entry is accurate.
    std::vector<double> x(pivot.size(), 0);
    x[0] = 1;
    for (int round = 0; round < 3; ++round) {
      for (std::size_t i = 1; i < x.size(); ++i) x[i] += beside[i - 1] / pivot[i - 1] * x[i - 1];
      x.back() /= pivot.back();
      for (std::size_t i = x.size() - 1; i-- > 0;) x[i] = (x[i] + beside[i] * x[i + 1]) / pivot[i];
      double squares = 0;
      for (const double entry : x) squares += (entry * margin) * (entry * margin);
      const double shrink = margin / std::sqrt(squares);
      for (double& entry : x) entry *= shrink;
    }
    return {above - margin, std::move(x)};
  }
};

class KrylovBasis {
 public:
  KrylovBasis(const SymmetricOperator& apply, Buffer<double> start, Context& ctx)
      : apply_(apply), n_(static_cast<NodeId>(start.size())), ctx_(ctx), tuner_(ctx) {
    const double length = std::sqrt(dot(start.data(), start.data(), n_, ctx));
    vectors_.reserve(kKeptVectors + 3);
    vectors_.push_back(std::move(start));
    normalize(0, length);
  }

  // Vectors past the kept ones take turns in three places.
  double* vector(std::size_t k) {
    const std::size_t place = k < kKeptVectors ? k : kKeptVectors + (k - kKeptVectors) % 3;
    if (place == vectors_.size()) vectors_.emplace_back(n_);
    return vectors_[place].data();
  }

  // Makes vector k + 1, and returns the entries of the tridiagonal that it gives.
  std::pair<double, double> extend(std::size_t k, double last_beside) {
    tuner_.tick();
    const double* const before = vector(k > 0 ? k - 1 : 0);
    const double* const now = vector(k);
    double* const next = vector(k + 1);
    apply_(now, next);
    const double diagonal = sum_vectors(ctx_, n_, [=](std::int64_t i) {
      next[i] -= last_beside * before[i];
      return Sums<1>{next[i] * now[i]};
    })[0];
    const double beside = std::sqrt(sum_vectors(ctx_, n_, [=](std::int64_t i) {
      next[i] -= diagonal * now[i];
      return Sums<1>{next[i] * next[i]};
    })[0]);
    if (beside > 0) normalize(k + 1, beside);
    return {diagonal, beside};
  }

  Buffer<double> combine(const std::vector<double>& share, const Tridiagonal& t) {
    Buffer<double> result(n_, 0);
    const bool overwritten = share.size() >= kKeptVectors + 3;
    for (std::size_t k = 0; k < share.size(); ++k) {
      if (overwritten && k >= kKeptVectors) extend(k - 1, t.beside[k - 2]);
      update_vectors(ctx_, n_, [sum = result.data(), x = vector(k), by = share[k]](std::int64_t i) {
        sum[i] += by * x[i];
      });
    }
    return result;
  }

 private:
  void normalize(std::size_t k, double length) {
    update_vectors(ctx_, n_, [x = vector(k), by = 1 / length](std::int64_t i) { x[i] *= by; });
  }

  const SymmetricOperator& apply_;
  NodeId n_;
  Context& ctx_;
  ThreadTuner tuner_;
  std::vector<Buffer<double>> vectors_;
};

}  // namespace

Eigenpair largest_eigenpair(const SymmetricOperator& apply, Buffer<double> start, double tol,
                            std::int64_t max_steps, Context& ctx) {
  if (start.empty()) return {};
  KrylovBasis basis(apply, std::move(start), ctx);
  Tridiagonal t;
  double scale = 0;
  double above = 0;
  for (std::int64_t k = 0, next_check = 0; k < max_steps; ++k) {
    const double last_beside = k > 0 ? t.beside.back() : 0;
    const auto [diagonal, beside] = basis.extend(k, last_beside);
    if (!std::isfinite(diagonal + beside)) break;
    t.diagonal.push_back(diagonal);
    t.beside.push_back(beside);
    scale = std::max({scale, std::abs(diagonal), last_beside});
    above = std::max(above, diagonal + last_beside + beside);
    if (k == 0 && beside <= tol * scale) return {diagonal, basis.combine({1}, t)};
    if (k == 0 || (k < next_check && beside > tol * scale)) continue;
    const auto [value, share] = t.largest(above, scale);
    scale = std::max(scale, std::abs(value));
    const double excess = beside * share.back() / (tol * scale);
    if (excess <= 1) return {value, basis.combine(share, t)};
    // A step rarely gains more than two digits.
    next_check = k + 1 + std::max(k / 32, static_cast<std::int64_t>(std::log10(excess) / 3));
  }
  throw ConvergenceError("the eigenvector did not converge in " + std::to_string(max_steps) +
                         " steps; raise tol");
}

}  // namespace tiekit
