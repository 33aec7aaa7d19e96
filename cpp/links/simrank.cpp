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
// A jump removes the slowest error and stirs up faster ones, which need these rounds to settle.
constexpr int kRoundsPerJump = 4;
using Tile = std::array<Row, kLanes>;
// What a round added to a tile. It only steers a jump, which later rounds check, so floats do.
using Steps = std::array<float, std::size_t{kLanes} * kLanes>;

// The sizes of a round's changes.
struct Change {
  double largest = 0;
  double total = 0;

  void add(const Change& other) {
    largest = std::max(largest, other.largest);
    total += other.total;
  }
};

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

// Tiles are written a panel apart, which the processor cannot foresee.
TIEKIT_INLINE inline void prefetch_tile(const Row* rows) {
  for (int a = 0; a < kLanes; ++a) {
    __builtin_prefetch(rows + a, 0, 2);
    __builtin_prefetch(&rows[a].lane[kLanes / 2], 0, 2);
  }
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
    parallel_for(ctx, panels_ * height_, [&](std::int64_t row) { matrix_[row] = Row{}; });
    for (NodeId v = 0; v < g_.num_nodes(); ++v) {
      if (const double sum = g_.row_sum(v); sum > 0) {
        inverse_[v] = 1 / sum;
        changing_ = v / kLanes + 1;
      }
      panel(v / kLanes)[v].lane[v % kLanes] = 1;
    }
    for (std::int64_t i = 0; i < wave_; ++i) {
      std::fill_n(partial_.data() + i * height_ + changing_ * kLanes, height_ - changing_ * kLanes,
                  Row{});
    }
    steps_.resize(changing_ * (changing_ + 1) / 2);
  }

  // Applies the definition to every pair. With `record`, a jump can follow.
  Change round(bool record, Context& ctx) {
    std::vector<Change> changes(wave_);
    for (std::int64_t wave = 0; wave < changing_; wave += wave_) {
      const std::int64_t count = std::min(wave_, changing_ - wave);
      const auto sum = [&](std::int64_t begin, std::int64_t end, int /*worker*/) {
        with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE {
          for (std::int64_t p = begin; p < end; ++p) {
            for (std::int64_t i = 0; i < count; ++i) {
              Tile tile;
              prefetch_tile(&partial_[i * height_ + p * kLanes]);
              mean_rows<kLevel>(wave + i, panel(p), decay_, tile);
              transpose_tile(tile.data(), &partial_[i * height_ + p * kLanes]);
            }
          }
        });
      };
      parallel_ranges(ctx, changing_, small() ? panels_ : 8, sum);
      parallel_ranges(ctx, count, small() ? wave_ : 1,
                      [&](std::int64_t begin, std::int64_t end, int) {
                        for (std::int64_t i = begin; i < end; ++i) {
                          Row* const partial = &partial_[i * height_];
                          set_fixed_columns(wave + i, decay_, partial);
                          changes[i].add(with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE {
                            return update<kLevel>(wave + i, partial, record);
                          }));
                          set_fixed_columns(wave + i, 0, partial);
                        }
                      });
    }
    Change all;
    for (const Change& change : changes) all.add(change);
    return all;
  }

  // Adds `factor` times the changes of the recorded round.
  void jump(double factor, Context& ctx) {
    parallel_ranges(
        ctx, changing_, small() ? panels_ : 4, [&](std::int64_t begin, std::int64_t end, int) {
          with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE {
            using L = Lanes<kLevel>;
            for (std::int64_t p = begin; p < end; ++p) {
              for (std::int64_t b = p; b < changing_; ++b) {
                Row* const rows = panel(p) + b * kLanes;
                Tile tile;
                std::ranges::copy(steps(p, b), reinterpret_cast<double*>(tile.data()));
                for (int a = 0; a < kLanes; ++a) {
                  (L(rows[a]) + L(tile[a]) * L(factor)).max(L(0.0)).min(L(1.0)).store(rows[a]);
                }
                if (b != p) transpose_tile(rows, panel(b) + p * kLanes);
              }
            }
          });
        });
  }

 private:
  Row* panel(std::int64_t p) { return matrix_ + p * height_; }
  Steps& steps(std::int64_t p, std::int64_t b) {
    return steps_[p * changing_ - p * (p + 1) / 2 + b];
  }
  // Below this, handing panels from core to core costs more than a second thread saves.
  bool small() const { return (g_.num_arcs() + 4 * height_) * panels_ < 2'000'000; }

  // The panels that never change hold only their diagonal, so their sums are single arcs.
  void set_fixed_columns(std::int64_t p, double scale, Row* partial) const {
    for (auto v = static_cast<NodeId>(p * kLanes);
         v < std::min<std::int64_t>((p + 1) * kLanes, g_.num_nodes()); ++v) {
      for (EdgeId arc = g_.end(v) - 1; arc >= g_.begin(v) && g_.target(arc) >= changing_ * kLanes;
           --arc) {
        partial[g_.target(arc)].lane[v % kLanes] = g_.value(arc) * (scale * inverse_[v]);
      }
    }
  }

  // For the sixteen nodes of block b, `scale` times the mean of their neighbours' rows.
  template <SimdLevel kLevel>
  TIEKIT_INLINE void mean_rows(std::int64_t b, const Row* rows, double scale, Tile& tile) const {
    for (std::int64_t a = 0, v = b * kLanes; a < kLanes; ++a, ++v) {
      if (inverse_[v] == 0) {
        tile[a] = Row{};
      } else {
        (sum_neighbor_rows<Lanes<kLevel>>(g_, static_cast<NodeId>(v), rows) *
         Lanes<kLevel>(scale * inverse_[v]))
            .store(tile[a]);
      }
    }
  }

  // Finishes the pairs of a node of panel p with a node of that or a later one, and mirrors them.
  template <SimdLevel kLevel>
  TIEKIT_INLINE Change update(std::int64_t p, const Row* partial, bool record) {
    using L = Lanes<kLevel>;
    L largest(0.0);
    L total(0.0);
    for (std::int64_t b = p; b < changing_; ++b) {
      Tile tile;
      prefetch_tile(panel(p) + b * kLanes);
      prefetch_tile(panel(b) + p * kLanes);
      mean_rows<kLevel>(b, partial, 1, tile);
      for (int a = 0; b == p && a < kLanes; ++a) {
        tile[a].lane[a] = p * kLanes + a < g_.num_nodes();
        for (int l = a + 1; l < kLanes; ++l) tile[a].lane[l] = tile[l].lane[a];
      }
      Row* const old = panel(p) + b * kLanes;
      for (int a = 0; a < kLanes; ++a) {
        const L fresh(tile[a]);
        const L step = fresh - L(old[a]);
        const L size = step.max(L(0.0) - step);
        largest = largest.max(size);
        total = total + size;
        fresh.store(old[a]);
        step.store(tile[a]);
      }
      if (record)
        std::copy_n(reinterpret_cast<const double*>(tile.data()), kLanes * kLanes,
                    steps(p, b).begin());
      if (b != p) transpose_tile(old, panel(b) + p * kLanes);
    }
    Row changes;
    largest.store(changes);
    return {std::ranges::max(changes.lane), total.sum()};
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
  Buffer<Steps> steps_;
};

}  // namespace

Buffer<double> simrank(const Csr& g, double decay, double tolerance, bool plain, Context& ctx) {
  const std::int64_t height = ceil_div(g.num_nodes(), kLanes) * kLanes;
  Buffer<double> matrix(height * height);
  Iteration iteration(g.transposed(ctx), decay, matrix, ctx);
  // A round shrinks the error by the decay at least, and so the changes still to come add up to
  // decay / (1 - decay) times the last. Scores stay in [0, 1], so no jump leaves an error above 1.
  double error = 1;
  Change last;
  double before_jump = 1;
  bool jumping = !plain;
  ctx.expect(static_cast<std::int64_t>(std::log(tolerance) / std::log(decay)) + 1);
  for (std::int64_t round = 1; error > tolerance; ++round) {
    const bool record = jumping && round % kRoundsPerJump == 0;
    const Change change = iteration.round(record, ctx);
    error = plain ? change.largest : std::min(error, change.largest / (1 - decay)) * decay;
    if (record && error * decay > tolerance) {
      // Jumps go on while they beat what plain rounds promise.
      jumping = change.largest < before_jump * std::pow(decay, kRoundsPerJump);
      before_jump = change.largest;
      if (jumping) {
        // Aitken's extrapolation: the rest of a geometric series.
        const double rate = std::min(change.total / last.total, decay);
        iteration.jump(rate / (1 - rate), ctx);
        error = 1;
      }
    }
    last = change;
    ctx.advance();
  }
  return matrix;
}

}  // namespace tiekit
