#include "links/simrank.hpp"

#include <cmath>

#include "links/neighbor_rows.hpp"

namespace tiekit {
namespace {

// A panel is this many rows, worked on together; a wave of panels reads before any of it writes.
constexpr std::int64_t kPanel = kLanes;
constexpr std::int64_t kWave = 8;
constexpr std::int64_t kStrip = 128;

class Iteration {
 public:
  Iteration(const Csr& incoming, double decay)
      : g_(incoming),
        n_(incoming.num_nodes()),
        stride_(ceil_div(n_, kPanel) * kPanel + 8),
        decay_(decay),
        inverse_(stride_, 0),
        matrix_(stride_ * stride_, 0),
        partial_(kWave * stride_) {
    for (NodeId v = 0; v < n_; ++v) {
      if (const double sum = g_.row_sum(v); sum > 0) inverse_[v] = 1 / sum;
      matrix_[v * stride_ + v] = 1;
    }
  }

  // Returns the largest change.
  double round(Context& ctx) {
    const std::int64_t panels = ceil_div(n_, kPanel);
    std::array<double, kWave> changes{};
    for (std::int64_t wave = 0; wave < panels; wave += kWave) {
      const std::int64_t count = std::min(kWave, panels - wave);
      const std::int64_t grain = n_ < 256 ? kWave : 1;
      const auto each_panel = [&](auto body) {
        parallel_ranges(ctx, count, grain, [&](std::int64_t begin, std::int64_t end, int) {
          for (std::int64_t p = begin; p < end; ++p) {
            body(p, (wave + p) * kPanel, &partial_[p * stride_]);
          }
        });
      };
      each_panel([&](std::int64_t, std::int64_t first, Row* partial) {
        with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE { sum_rows<kLevel>(first, partial); });
      });
      each_panel([&](std::int64_t p, std::int64_t first, Row* partial) {
        const double change = with_simd(
            [&]<SimdLevel kLevel>() TIEKIT_INLINE { return update<kLevel>(first, partial); });
        changes[p] = std::max(changes[p], change);
      });
    }
    return std::ranges::max(changes);
  }

  Buffer<double> take_matrix(Context& ctx) {
    for (std::int64_t v = 1; v < n_; ++v) {
      ctx.checkpoint();
      std::copy_n(&matrix_[v * stride_], n_, &matrix_[v * n_]);
    }
    matrix_.resize(n_ * n_);
    return std::move(matrix_);
  }

 private:
  // partial[a][l] becomes the decay times the mean of s(b, a) over the neighbours b of first + l.
  template <SimdLevel kLevel>
  TIEKIT_INLINE void sum_rows(std::int64_t first, Row* partial) const {
    alignas(64) std::array<std::array<double, kStrip>, kPanel> strip;
    for (std::int64_t from = 0; from < n_; from += kStrip) {
      const std::int64_t width = std::min(kStrip, stride_ - from);
      for (std::int64_t l = 0; l < kPanel; ++l) {
        double* const sum = strip[l].data();
        std::fill_n(sum, kStrip, 0.0);
        if (first + l >= n_) continue;
        for (EdgeId arc = g_.begin(first + l); arc < g_.end(first + l); ++arc) {
          const double* const row = &matrix_[g_.target(arc) * stride_ + from];
          const double scale = g_.value(arc) * inverse_[first + l] * decay_;
          for (std::int64_t a = 0; a < width; ++a) sum[a] += row[a] * scale;
        }
      }
      for (std::int64_t a = 0; a < width; ++a) {
        for (std::int64_t l = 0; l < kPanel; ++l) partial[from + a].lane[l] = strip[l][a];
      }
    }
  }

  // Finishes the pairs of a node of the panel with a later node, and mirrors them.
  template <SimdLevel kLevel>
  TIEKIT_INLINE double update(std::int64_t first, const Row* partial) {
    std::array<Row, kPanel> tile{};
    std::array<double, kPanel> changes{};
    for (std::int64_t from = first; from < n_; from += kPanel) {
      const std::int64_t height = std::min(kPanel, n_ - from);
      for (std::int64_t a = 0; a < height; ++a) {
        const Lanes<kLevel> sum = sum_neighbor_rows<kLevel>(g_, from + a, partial);
        (sum * Lanes<kLevel>(inverse_[from + a])).store(tile[a]);
      }
      for (std::int64_t a = 0; from == first && a < kPanel; ++a) {
        tile[a].lane[a] = 1;
        for (std::int64_t l = a + 1; l < kPanel; ++l) tile[a].lane[l] = tile[l].lane[a];
      }
      for (std::int64_t l = 0; l < kPanel; ++l) {
        double* const row = &matrix_[(first + l) * stride_ + from];
        for (std::int64_t a = 0; a < height; ++a) {
          changes[a] = std::max(changes[a], std::abs(tile[a].lane[l] - row[a]));
          row[a] = tile[a].lane[l];
        }
      }
      for (std::int64_t a = 0; a < height; ++a) {
        std::copy_n(tile[a].lane.data(), kPanel, &matrix_[(from + a) * stride_ + first]);
      }
    }
    return std::ranges::max(changes);
  }

  const Csr& g_;
  std::int64_t n_;
  std::int64_t stride_;
  double decay_;
  Buffer<double> inverse_;
  Buffer<double> matrix_;
  Buffer<Row> partial_;
};

}  // namespace

Buffer<double> simrank(const Csr& g, double decay, double tolerance, Context& ctx) {
  Iteration iteration(g.transposed(ctx), decay);
  // A round shrinks the error by the decay at least, so these many always reach the tolerance.
  const auto rounds = static_cast<std::int64_t>(std::log(tolerance) / std::log(decay)) + 1;
  ctx.expect(rounds);
  for (std::int64_t round = 0; round < rounds && iteration.round(ctx) >= tolerance; ++round) {
    ctx.advance();
  }
  return iteration.take_matrix(ctx);
}

}  // namespace tiekit
