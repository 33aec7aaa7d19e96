#include "links/simrank.hpp"

#include <cmath>

#include "links/neighbor_rows.hpp"

namespace tiekit {
namespace {

// The matrix is kept as panels of sixteen columns, one Row a node. A wave of panels reads before
// any of it writes, so threads change nothing.
// Narrow waves save rounds. A dense graph gains more from wide ones, down to this many, which reuse
// a panel while it is in the cache.
constexpr std::int64_t kWaves = 6;
using Tile = std::array<Row, kLanes>;

// Four rounds of interleaving row i with row i + 8 make a transpose, and they vectorise.
TIEKIT_INLINE inline void transpose_tile(const Row* __restrict from, Row* __restrict to) {
  constexpr int kHalf = kLanes * kLanes / 2;
  const auto interleave = [](const Row* __restrict in, Row* __restrict out) TIEKIT_INLINE {
    const auto* const source = reinterpret_cast<const double*>(in);
    auto* const target = reinterpret_cast<double*>(out);
    for (std::int64_t i = 0; i < kHalf; ++i) {
      target[2 * i] = source[i];
      target[2 * i + 1] = source[i + kHalf];
    }
  };
  Tile first;
  Tile second;
  interleave(from, first.data());
  interleave(first.data(), second.data());
  interleave(second.data(), first.data());
  interleave(first.data(), to);
}

class Iteration {
 public:
  Iteration(const Csr& incoming, double decay, Buffer<double>& matrix, Context& ctx)
      : g_(incoming),
        panels_(ceil_div(incoming.num_nodes(), kLanes)),
        height_(panels_ * kLanes),
        wave_(std::max<std::int64_t>(8, std::min(panels_ / kWaves, g_.num_arcs() / (height_ + 1)))),
        decay_(decay),
        inverse_(height_, 0),
        matrix_(reinterpret_cast<Row*>(matrix.data())),
        partial_(wave_ * height_) {
    parallel_ranges(ctx, panels_, 16, [&](std::int64_t begin, std::int64_t end, int /*worker*/) {
      std::fill(panel(begin), panel(end), Row{});
    });
    for (NodeId v = 0; v < g_.num_nodes(); ++v) {
      if (const double sum = g_.row_sum(v); sum > 0) {
        inverse_[v] = 1 / sum;
        changing_ = v / kLanes + 1;
      }
      panel(v / kLanes)[v].lane[v % kLanes] = 1;
    }
  }

  // Returns the largest change.
  double round(Context& ctx) {
    std::vector<double> changes(wave_, 0);
    // Below this, handing panels from core to core costs more than a second thread saves.
    const bool small = (g_.num_arcs() + 4 * height_) * panels_ < 2'000'000;
    for (std::int64_t wave = 0; wave < changing_; wave += wave_) {
      const std::int64_t count = std::min(wave_, changing_ - wave);
      const auto sum = [&](std::int64_t begin, std::int64_t end, int /*worker*/) {
        with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE {
          for (std::int64_t p = begin; p < end; ++p) {
            for (std::int64_t i = 0; i < count; ++i) {
              Tile tile;
              mean_rows<kLevel>(wave + i, panel(p), decay_, tile);
              transpose_tile(tile.data(), &partial_[i * height_ + p * kLanes]);
            }
          }
        });
      };
      parallel_ranges(ctx, panels_, small ? panels_ : 8, sum);
      parallel_ranges(ctx, count, small ? wave_ : 1,
                      [&](std::int64_t begin, std::int64_t end, int) {
                        for (std::int64_t i = begin; i < end; ++i) {
                          const double change = with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE {
                            return update<kLevel>(wave + i, &partial_[i * height_]);
                          });
                          changes[i] = std::max(changes[i], change);
                        }
                      });
    }
    return std::ranges::max(changes);
  }

 private:
  Row* panel(std::int64_t p) { return matrix_ + p * height_; }

  // For the sixteen nodes of block b, `scale` times the mean of their neighbours' rows.
  template <SimdLevel kLevel>
  TIEKIT_INLINE void mean_rows(std::int64_t b, const Row* rows, double scale, Tile& tile) const {
    for (std::int64_t a = 0, v = b * kLanes; a < kLanes; ++a, ++v) {
      if (inverse_[v] == 0) {
        tile[a] = Row{};
      } else {
        (sum_neighbor_rows<kLevel>(g_, v, rows) * Lanes<kLevel>(scale * inverse_[v]))
            .store(tile[a]);
      }
    }
  }

  // Finishes the pairs of a node of panel p with a node of that or a later one, and mirrors them.
  template <SimdLevel kLevel>
  TIEKIT_INLINE double update(std::int64_t p, const Row* partial) {
    using L = Lanes<kLevel>;
    L change(0.0);
    for (std::int64_t b = p; b < changing_; ++b) {
      Tile tile;
      mean_rows<kLevel>(b, partial, 1, tile);
      for (int a = 0; b == p && a < kLanes; ++a) {
        tile[a].lane[a] = p * kLanes + a < g_.num_nodes();
        for (int l = a + 1; l < kLanes; ++l) tile[a].lane[l] = tile[l].lane[a];
      }
      Row* const old = panel(p) + b * kLanes;
      for (int a = 0; a < kLanes; ++a) {
        // From the identity, the values only rise.
        change = change.max(L(tile[a]) - L(old[a]));
        L(tile[a]).store(old[a]);
      }
      transpose_tile(tile.data(), panel(b) + p * kLanes);
    }
    Row changes;
    change.store(changes);
    return std::ranges::max(changes.lane);
  }

  const Csr& g_;
  std::int64_t panels_;
  std::int64_t height_;
  std::int64_t wave_;
  // Later panels have no neighbours to compare, and stay as they began.
  std::int64_t changing_ = 0;
  double decay_;
  Buffer<double> inverse_;
  Row* matrix_;
  Buffer<Row> partial_;
};

}  // namespace

Buffer<double> simrank(const Csr& g, double decay, double tolerance, Context& ctx) {
  const std::int64_t height = ceil_div(g.num_nodes(), kLanes) * kLanes;
  Buffer<double> matrix(height * height);
  Iteration iteration(g.transposed(ctx), decay, matrix, ctx);
  // A round shrinks the error by the decay at least, so these many always reach the tolerance.
  const auto rounds = static_cast<std::int64_t>(std::log(tolerance) / std::log(decay)) + 1;
  ctx.expect(rounds);
  for (std::int64_t round = 0; round < rounds && iteration.round(ctx) >= tolerance; ++round) {
    ctx.advance();
  }
  return matrix;
}

}  // namespace tiekit
