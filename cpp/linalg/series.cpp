#include "linalg/series.hpp"

#include <cmath>

#include "core/random.hpp"
#include "core/thread_tuner.hpp"

namespace tiekit {
namespace {

// The state that both solvers share: z, its residual r, and the vector u that goes into a product.
class Solver {
 public:
  Solver(const Sweep& a, std::span<const double> scale, std::span<const double> b, double rate,
         double tol, Context& ctx)
      : a_(a),
        n_(a.size()),
        scale_(scale.data()),
        rate_(rate),
        tol_(std::max(tol, 0x1p-52)),
        ctx_(ctx),
        tuner_(ctx),
        z_(n_),
        r_(n_),
        u_(n_) {
    update_vectors(ctx, n_, [u = u_.data(), s = scale_, z = z_.data(), b](std::int64_t i) {
      z[i] = b[i];
      u[i] = s[i] * b[i];
    });
    first_residual_ = residual_ = a.multiply(
        u_.data(), r_.data(), ctx, [r = r_.data()](auto i) { return Sums<1>{std::abs(r[i])}; })[0];
  }

  // Chronopoulos and Gear's form, in the inner product that `scale` defines: two passes a step.
  void conjugate_gradients() {
    Buffer<double> directions = zeros();
    Buffer<double> images = zeros();
    Buffer<double> products = zeros();
    double* const p = directions.data();
    double* const q = images.data();
    double* const w = products.data();
    double step = 0;
    double turn = 0;
    double last_squares = 0;
    for (std::int64_t sweeps = 0;; ++sweeps) {
      const auto sums = sum_vectors(
          ctx_, n_, [=, z = z_.data(), r = r_.data(), u = u_.data(), s = scale_](std::int64_t i) {
            p[i] = r[i] + turn * p[i];
            q[i] = w[i] + turn * q[i];
            z[i] += step * p[i];
            r[i] -= step * q[i];
            u[i] = s[i] * r[i];
            return Sums<3>{std::abs(r[i]), z[i], r[i] * u[i]};
          });
      if (finished(sums[0], sums[1], sweeps) || !(sums[2] > 0)) return;
      const double energy =
          a_.multiply(u_.data(), w, ctx_, [=, r = r_.data(), u = u_.data()](auto i) {
            w[i] = r[i] - w[i];
            return Sums<1>{w[i] * u[i]};
          })[0];
      const double squares = sums[2];
      turn = sweeps > 0 ? squares / last_squares : 0;
      step = squares / (energy - (sweeps > 0 ? turn * squares / step : 0));
      last_squares = squares;
    }
  }

  // Van der Vorst, SIAM J. Sci. Stat. Comput. 13(2), 1992.
  void bicgstab() {
    Buffer<double> shadows(n_);
    Buffer<double> directions = zeros();
    Buffer<double> images = zeros();
    Buffer<double> products = zeros();
    double* const shadow = shadows.data();
    double* const p = directions.data();
    double* const v = images.data();
    double* const t = products.data();
    double* const z = z_.data();
    double* const r = r_.data();
    double* const u = u_.data();
    const double* const s = scale_;
    // The usual shadow, the residual, can be an eigenvector here, and the method would break down.
    for (NodeId i = 0; i < n_; ++i) shadow[i] = static_cast<double>(mix_bits(i + 1) >> 44) - 0x1p19;
    double rho = dot(shadow, r, n_, ctx_);
    double alpha = 0;
    double omega = 0;
    double beta = 0;
    for (std::int64_t sweeps = 0;; sweeps += 2) {
      const auto sums = sum_vectors(ctx_, n_, [=](std::int64_t i) {
        z[i] += alpha * p[i] + omega * r[i];
        r[i] -= omega * t[i];
        p[i] = r[i] + beta * (p[i] - omega * v[i]);
        u[i] = s[i] * p[i];
        return Sums<2>{std::abs(r[i]), z[i]};
      });
      if (finished(sums[0], sums[1], sweeps)) return;
      alpha = rho / a_.multiply(u, v, ctx_, [=](std::int64_t i) {
        v[i] = p[i] - v[i];
        return Sums<1>{shadow[i] * v[i]};
      })[0];
      update_vectors(ctx_, n_, [=](std::int64_t i) {
        r[i] -= alpha * v[i];
        u[i] = s[i] * r[i];
      });
      const auto dots = a_.multiply(u, t, ctx_, [=](std::int64_t i) {
        t[i] = r[i] - t[i];
        return Sums<4>{t[i] * r[i], t[i] * t[i], shadow[i] * r[i], shadow[i] * t[i]};
      });
      omega = dots[1] > 0 ? dots[0] / dots[1] : 1;
      const double next_rho = dots[2] - omega * dots[3];
      beta = next_rho / std::exchange(rho, next_rho) * (alpha / omega);
    }
  }

  // Empty if the solver did worse than not starting.
  Buffer<double> take() { return residual_ <= first_residual_ ? std::move(z_) : Buffer<double>(); }

 private:
  // Touching fresh memory is slow, so it is shared out, and can be interrupted.
  Buffer<double> zeros() const {
    Buffer<double> values(n_);
    update_vectors(ctx_, n_, [x = values.data()](std::int64_t i) { x[i] = 0; });
    return values;
  }

  bool finished(double residual, double total, std::int64_t sweeps) {
    constexpr double kAllowedLag = 1e4;
    tuner_.tick();
    residual_ = residual;
    const double pace = first_residual_ * std::pow(rate_, static_cast<double>(sweeps));
    return residual <= tol_ * std::abs(total) || !(residual < kAllowedLag * pace) ||
           sweeps > 100'000;
  }

  const Sweep& a_;
  NodeId n_;
  const double* scale_;
  double rate_;
  double tol_;
  Context& ctx_;
  ThreadTuner tuner_;
  Buffer<double> z_;
  Buffer<double> r_;
  Buffer<double> u_;
  double first_residual_ = 0;
  double residual_ = 0;
};

}  // namespace

Buffer<double> estimate_series(const Sweep& a, std::span<const double> scale,
                               std::span<const double> b, double rate, double tol, Context& ctx) {
  Solver solver(a, scale, b, rate, tol, ctx);
  a.symmetric() ? solver.conjugate_gradients() : solver.bicgstab();
  Buffer<double> z = solver.take();
  if (z.empty()) z.assign(b.begin(), b.end());
  return z;
}

}  // namespace tiekit
