#include "overview/power_law.hpp"

#include <array>
#include <cmath>

#include "core/parallel.hpp"

namespace tiekit {
namespace {

constexpr double kLeastTail = 10;

// The sums over x = q, q + 1, ... of (x / q)^-alpha, and of that times ln(x / q). The first is the
// Hurwitz zeta function times q^alpha, which cannot underflow.
struct Zeta {
  double mass = 0;
  double log_mass = 0;

  Zeta(double alpha, double q) {
    // B_2j / (2j)!, for the Euler-Maclaurin tail.
    constexpr std::array kBernoulli{1 / 12.0,       -1 / 720.0,     1 / 30240.0,
                                    -1 / 1209600.0, 1 / 47900160.0, -691 / 1307674368000.0};
    double x = q;
    double log_x = 0;
    double term = 1;
    while (x < 2 * alpha + 8) {
      mass += term;
      log_mass += term * log_x;
      log_x = std::log1p((++x - q) / q);
      term = std::exp(-alpha * log_x);
      if (term < 1e-18 * log_mass || term == 0) return;
    }
    double tail = x / (alpha - 1) + 0.5;
    double slope = x / ((alpha - 1) * (alpha - 1));  // Minus the tail's derivative in alpha.
    double rising = alpha / x;
    double rising_slope = 1 / x;
    double next = alpha + 1;
    for (const double bernoulli : kBernoulli) {
      tail += bernoulli * rising;
      slope -= bernoulli * rising_slope;
      rising_slope = (rising_slope * next * (next + 1) + rising * (2 * next + 1)) / (x * x);
      rising *= next * (next + 1) / (x * x);
      next += 2;
    }
    mass += term * tail;
    log_mass += term * (tail * log_x + slope);
  }
};

// The likelihood peaks where the law's mean of ln(x / q) is the data's. That mean rises almost in
// step with u = 1 / (alpha - 1), so secants in u find it in a few tries.
double likeliest_alpha(double mean_log, double q) {
  const auto excess = [&](double u) {
    const Zeta zeta(1 + 1 / u, q);
    return zeta.log_mass / zeta.mass - mean_log;
  };
  double low = 0;
  double high = kInfinity;
  double u = mean_log - std::log1p(-0.5 / q);
  double value = excess(u);
  double slope = 1;
  for (int tries = 0; tries < 100 && std::abs(value) > 1e-11 * mean_log; ++tries) {
    (value > 0 ? high : low) = u;
    double next = u - value / slope;
    if (!(next > low && next < high)) next = high < kInfinity ? (low + high) / 2 : 2 * u;
    const double next_value = excess(next);
    slope = (next_value - value) / (next - u);
    u = next;
    value = next_value;
  }
  return 1 + 1 / u;
}

struct Fit {
  double alpha = kNaN;
  double xmin = kNaN;
  double tail = kNaN;
  double distance = kNaN;
};

// Between two observed values only the law's curve moves, so the largest gap lies beside one of
// them. Gives up once the gap passes `enough`.
double largest_gap(std::span<const double> values, std::span<const double> counts, const Fit& fit,
                   double enough) {
  const double whole = Zeta(fit.alpha, fit.xmin).mass;
  double gap = 0;
  double observed = fit.tail;  // From this value on.
  double expected = 1;
  double previous = fit.xmin - 1;
  for (std::size_t i = 0; i < values.size() && gap <= enough; ++i) {
    const double chance = std::pow(values[i] / fit.xmin, -fit.alpha) / whole;
    if (values[i] != previous + 1) expected = chance * Zeta(fit.alpha, values[i]).mass;
    gap = std::max(gap, std::abs(observed / fit.tail - expected));
    observed -= counts[i];
    expected -= chance;
    gap = std::max(gap, std::abs(observed / fit.tail - expected));
    previous = values[i];
  }
  return gap;
}

Fit best_fit(std::span<const double> values, std::span<const double> counts, double xmin,
             Context& ctx) {
  // From each value on: the points, and their summed ln(x / value).
  const std::size_t size = values.size();
  std::vector<double> tail(size + 1, 0);
  std::vector<double> logs(size + 1, 0);
  for (std::size_t i = size; i-- > 0;) {
    tail[i] = tail[i + 1] + counts[i];
    if (i + 1 < size)
      logs[i] = logs[i + 1] + tail[i + 1] * std::log1p((values[i + 1] - values[i]) / values[i]);
  }
  Fit best;
  for (std::size_t i = 0; i + 1 < size && (xmin > 0 || tail[i] >= kLeastTail); ++i) {
    if (values[i] < xmin) continue;
    ctx.checkpoint();
    const double q = xmin > 0 ? xmin : values[i];
    Fit fit{likeliest_alpha(logs[i] / tail[i] + std::log(values[i] / q), q), q, tail[i]};
    const double to_beat = std::isnan(best.distance) ? kInfinity : best.distance;
    fit.distance = largest_gap(values.subspan(i), counts.subspan(i), fit, to_beat);
    if (fit.distance < to_beat) best = fit;
    if (xmin > 0) break;
  }
  return best;
}

}  // namespace

Buffer<double> fit_power_laws(std::span<const double> values, std::span<const double> counts,
                              std::span<const std::int64_t> bounds, double xmin, Context& ctx) {
  const std::int64_t samples = std::ssize(bounds) - 1;
  Buffer<double> rows(4 * samples);
  parallel_tasks(ctx, samples, [&](std::int64_t i, int /*worker*/) {
    const std::int64_t size = bounds[i + 1] - bounds[i];
    const Fit fit =
        best_fit(values.subspan(bounds[i], size), counts.subspan(bounds[i], size), xmin, ctx);
    std::ranges::copy(std::array{fit.alpha, fit.xmin, fit.tail, fit.distance}, &rows[4 * i]);
  });
  return rows;
}

Buffer<double> power_law_log_chances(std::span<const double> values, double alpha, double xmin,
                                     Context& ctx) {
  const double log_whole = std::log(Zeta(alpha, xmin).mass);
  Buffer<double> logs(values.size());
  parallel_for(ctx, values.size(),
               [&](std::size_t i) { logs[i] = -alpha * std::log(values[i] / xmin) - log_whole; });
  return logs;
}

}  // namespace tiekit
