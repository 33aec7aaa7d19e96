#include "links/walk_systems.hpp"

#include <cmath>

#include "links/neighbor_rows.hpp"
#include "traversal/few_reached.hpp"

namespace tiekit {
namespace {

// Row and Lanes for a few systems, which would leave most of sixteen lanes idle.
struct alignas(16) ShortRow {
  std::array<double, 2> lane;
};

class TwoLanes {
  using Doubles = double __attribute__((vector_size(16)));

 public:
  explicit TwoLanes(const ShortRow& row) : both_{row.lane[0], row.lane[1]} {}
  explicit TwoLanes(double value) : both_{value, value} {}
  void store(ShortRow& row) const { row.lane = {both_[0], both_[1]}; }

  TwoLanes operator+(TwoLanes other) const { return TwoLanes(both_ + other.both_); }
  TwoLanes operator-(TwoLanes other) const { return TwoLanes(both_ - other.both_); }
  TwoLanes operator*(TwoLanes other) const { return TwoLanes(both_ * other.both_); }

 private:
  explicit TwoLanes(Doubles both) : both_(both) {}

  Doubles both_;
};

// Systems solved together, one in each lane of a Cell.
template <class Cell>
class Batch {
 public:
  static constexpr int kWidth = sizeof(Cell) / sizeof(double);

  Batch(const Csr& g, std::span<const double> diagonal, double gamma, double tolerance)
      : g_(g),
        diagonal_(diagonal),
        gamma_(gamma),
        tolerance_(tolerance),
        x_(g.num_nodes()),
        rest_(g.num_nodes()),
        step_(g.num_nodes()),
        product_(g.directed() ? 0 : g.num_nodes()) {}

  void solve(const double* sides, double* solutions, std::int64_t count, Context& ctx) {
    const std::int64_t n = g_.num_nodes();
    for (std::int64_t v = 0; v < n; ++v) {
      if (v % kGrain == 0) ctx.checkpoint();
      x_[v] = Cell{};
      for (int l = 0; l < kWidth; ++l) rest_[v].lane[l] = l < count ? sides[l * n + v] : 0;
    }
    if (!(g_.directed() ? add_series(ctx) : conjugate_gradients(ctx))) {
      throw ConvergenceError("the sum over walks did not settle; let long walks count for less");
    }
    for (std::int64_t v = 0; v < n; ++v) {
      if (v % kGrain == 0) ctx.checkpoint();
      for (int l = 0; l < count; ++l) solutions[l * n + v] = x_[v].lane[l];
    }
  }

 private:
  std::int64_t max_steps() const { return 100'000 + 10 * std::int64_t{g_.num_nodes()}; }

  // Adds up term(v, its diagonal entry) over the nodes, lane by lane.
  template <class Term>
  Cell sweep(Context& ctx, Term term) const {
    Cell total{};
    for (std::int64_t begin = 0; begin < g_.num_nodes(); begin += kGrain) {
      ctx.checkpoint();
      const std::int64_t end = std::min<std::int64_t>(begin + kGrain, g_.num_nodes());
      with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE {
        using L = std::conditional_t<kWidth == kLanes, Lanes<kLevel>, TwoLanes>;
        L sum(total);
        for (auto v = static_cast<NodeId>(begin); v < end; ++v) {
          sum = sum + term.template operator()<L>(v, diagonal_[v]);
        }
        sum.store(total);
      });
    }
    return total;
  }

  bool conjugate_gradients(Context& ctx) {
    const Cell initial = sweep(ctx, [&]<class L>(NodeId v, double d) TIEKIT_INLINE {
      (L(rest_[v]) * L(1 / d)).store(step_[v]);
      return L(rest_[v]) * L(step_[v]);
    });
    Cell error = initial;
    const auto active = [&](int l) {
      return error.lane[l] > tolerance_ * tolerance_ * initial.lane[l];
    };
    for (std::int64_t round = 0; round < max_steps(); ++round) {
      const Cell bend = sweep(ctx, [&]<class L>(NodeId v, double d) TIEKIT_INLINE {
        const L around = sum_neighbor_rows<L>(g_, v, step_.data());
        (L(d) * L(step_[v]) - L(gamma_) * around).store(product_[v]);
        return L(step_[v]) * L(product_[v]);
      });
      Cell length{};
      for (int l = 0; l < kWidth; ++l) {
        length.lane[l] = active(l) ? error.lane[l] / bend.lane[l] : 0;
      }
      const Cell next = sweep(ctx, [&]<class L>(NodeId v, double d) TIEKIT_INLINE {
        (L(x_[v]) + L(length) * L(step_[v])).store(x_[v]);
        (L(rest_[v]) - L(length) * L(product_[v])).store(rest_[v]);
        return L(rest_[v]) * L(rest_[v]) * L(1 / d);
      });
      Cell turn{};
      bool any_active = false;
      for (int l = 0; l < kWidth; ++l) {
        if (!std::isfinite(next.lane[l])) return false;
        if (!active(l)) continue;
        turn.lane[l] = next.lane[l] / std::exchange(error.lane[l], next.lane[l]);
        any_active |= active(l);
      }
      if (!any_active) return true;
      sweep(ctx, [&]<class L>(NodeId v, double d) TIEKIT_INLINE {
        (L(rest_[v]) * L(1 / d) + L(turn) * L(step_[v])).store(step_[v]);
        return L(0.0);
      });
    }
    return false;
  }

  // Adds the walks of each length in turn, until the last ones are negligible.
  bool add_series(Context& ctx) {
    Cell total = sweep(ctx, [&]<class L>(NodeId v, double d) TIEKIT_INLINE {
      (L(rest_[v]) * L(1 / d)).store(step_[v]);
      x_[v] = step_[v];
      return L(rest_[v]);
    });
    Cell scale{};
    scale.lane.fill(gamma_);
    for (std::int64_t round = 0; round < max_steps(); ++round) {
      const Cell more = sweep(ctx, [&]<class L>(NodeId v, double d) TIEKIT_INLINE {
        const L arriving = sum_neighbor_rows<L>(g_, v, step_.data()) * L(scale);
        (arriving * L(1 / d)).store(rest_[v]);
        (L(x_[v]) + L(rest_[v])).store(x_[v]);
        return arriving;
      });
      step_.swap(rest_);
      for (int l = 0; l < kWidth; ++l) {
        total.lane[l] += more.lane[l];
        if (!std::isfinite(total.lane[l])) return false;
        if (more.lane[l] <= tolerance_ * total.lane[l]) scale.lane[l] = 0;
      }
      if (scale.lane == Cell{}.lane) return true;
    }
    return false;
  }

  const Csr& g_;
  std::span<const double> diagonal_;
  double gamma_;
  double tolerance_;
  Buffer<Cell> x_;
  Buffer<Cell> rest_;
  Buffer<Cell> step_;
  Buffer<Cell> product_;
};

template <class Cell>
Buffer<double> solve_in_batches(const Csr& g, std::span<const double> diagonal, double gamma,
                                std::span<const double> sides, double tolerance, Context& ctx) {
  const std::int64_t n = g.num_nodes();
  Buffer<double> solutions(sides.size());
  PerWorker<Batch<Cell>> batches(ctx);
  const auto solve = [&](std::int64_t begin, std::int64_t end, int worker) {
    batches.get(worker, g, diagonal, gamma, tolerance)
        .solve(&sides[begin * n], &solutions[begin * n], end - begin, ctx);
  };
  parallel_ranges(ctx, std::ssize(sides) / n, Batch<Cell>::kWidth, solve);
  return solutions;
}

}  // namespace

Buffer<double> solve_walks(const Csr& g, std::span<const double> diagonal, double gamma,
                           std::span<const double> sides, double tolerance, Context& ctx) {
  constexpr std::int64_t kFew = 6;
  if (sides.empty()) return {};
  return std::ssize(sides) <= kFew * g.num_nodes()
             ? solve_in_batches<ShortRow>(g, diagonal, gamma, sides, tolerance, ctx)
             : solve_in_batches<Row>(g, diagonal, gamma, sides, tolerance, ctx);
}

Buffer<NodeId> few_nearby(const Csr& g, std::span<const NodeId> sources, NodeId hops,
                          Context& /*ctx*/) {
  std::optional<FewReached> found = reach_if_few(g, sources, hops);
  return found ? std::move(found->nodes) : Buffer<NodeId>();
}

}  // namespace tiekit
