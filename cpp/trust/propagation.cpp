#include "trust/propagation.hpp"

#include <array>
#include <cmath>

#include "core/simd.hpp"
#include "core/trials.hpp"
#include "core/union_find.hpp"
#include "traversal/components.hpp"
#include "trust/rounding.hpp"

namespace tiekit {
namespace {

// Where trust and distrust cancel, what rounding leaves depends on the order of the nodes. `size`
// is the sum of the terms' absolute values.
TIEKIT_INLINE inline double unless_cancelled(double sum, double size) {
  return std::abs(sum) > 0x1p-44 * size ? sum : 0;
}

// The ratings that travel, and all ratings, each in both directions.
struct Matrices {
  Matrices(const Csr& ratings, const Propagation& how, Context& ctx)
      : all(ratings), all_in(ratings.transposed(ctx)), beliefs(ratings) {
    if (!how.spreads_distrust && ratings.weighted()) {
      Buffer<double> trust(ratings.num_arcs());
      parallel_for(ctx, ratings.num_arcs(),
                   [&](EdgeId arc) { trust[arc] = std::max(ratings.value(arc), 0.0); });
      beliefs = ratings.with_values(std::move(trust));
    }
    beliefs_in = beliefs.transposed(ctx);
    bounds = balanced_bounds(ratings);
  }

  Csr all;
  Csr all_in;
  Csr beliefs;
  Csr beliefs_in;
  std::vector<NodeId> bounds;
};

// The rows of kLanes sources. Each pair is a source and the node whose rating it hides, if any.
template <int kLanes>
class Rows {
 public:
  using Lanes = std::array<double, kLanes>;
  using Row = Buffer<Lanes>;

  Rows(const Matrices& matrices, const Propagation& how) : m_(matrices), how_(how) {
    for (Row* row : {&x_, &sum_, &forth_, &back_, &mixed_}) row->resize(m_.all.num_nodes());
  }

  void run(std::span<const NodePair> pairs, Context& ctx) {
    pairs_ = pairs;
    exponents_ = {};
    parallel_for(ctx, x_.size(), [&](std::size_t v) { x_[v] = sum_[v] = Lanes{}; });
    for (std::size_t lane = 0; lane < pairs.size(); ++lane) x_[pairs[lane].source][lane] = 1;
    // Without direction, sweeps against the arcs would repeat those along them.
    const bool directed = m_.all.directed();
    for (int step = 0; step < how_.steps; ++step) {
      multiply(m_.beliefs_in, true, x_, forth_, ctx);
      if (directed) multiply(m_.beliefs, false, x_, back_, ctx);
      const Row& back = directed ? back_ : forth_;
      multiply(m_.beliefs_in, true, back, x_, ctx);
      if (directed) multiply(m_.beliefs, false, forth_, mixed_, ctx);
      with_simd([&]<SimdLevel>() TIEKIT_INLINE { combine(back, directed ? mixed_ : x_, ctx); });
    }
    if (!how_.last_step) return;
    multiply(m_.all_in, true, sum_, x_, ctx);
    sum_.swap(x_);
  }

  Buffer<double> scores(int lane) const {
    Buffer<double> column(sum_.size());
    for (std::size_t v = 0; v < sum_.size(); ++v) column[v] = sum_[v][lane];
    return column;
  }

  std::int64_t exponent(int lane) const { return exponents_[lane]; }

 private:
  // out[v] gathers `in` over v's row of g, which is a transposed matrix if `incoming`.
  void multiply(const Csr& g, bool incoming, const Row& in, Row& out, Context& ctx) const {
    const bool can_cancel = how_.spreads_distrust || &g == &m_.all_in;
    parallel_tasks(ctx, std::ssize(m_.bounds) - 1, [&](std::int64_t task, int /*worker*/) {
      with_simd([&]<SimdLevel>() TIEKIT_INLINE {
        for (NodeId v = m_.bounds[task]; v < m_.bounds[task + 1]; ++v) {
          Lanes sum{};
          for (EdgeId arc = g.begin(v), end = g.end(v); arc < end; ++arc) {
            const Lanes& term = in[g.target(arc)];
            const double value = g.value(arc);
#pragma GCC unroll 8
            for (int lane = 0; lane < kLanes; ++lane) sum[lane] += value * term[lane];
          }
          if (can_cancel) {
            Lanes size{};
            for (EdgeId arc = g.begin(v), end = g.end(v); arc < end; ++arc) {
              const Lanes& term = in[g.target(arc)];
              const double value = g.value(arc);
              for (int lane = 0; lane < kLanes; ++lane) size[lane] += std::abs(value * term[lane]);
            }
            for (int lane = 0; lane < kLanes; ++lane)
              sum[lane] = unless_cancelled(sum[lane], size[lane]);
          }
          out[v] = sum;
        }
      });
    });
    // Summing the entry again, rather than subtracting, leaves no trace of the hidden rating.
    const auto sum_without = [&](NodeId v, NodeId left_out, std::size_t lane) {
      double sum = 0;
      double size = 0;
      for (EdgeId arc = g.begin(v); arc < g.end(v); ++arc) {
        if (g.target(arc) == left_out) continue;
        const double term = g.value(arc) * in[g.target(arc)][lane];
        sum += term;
        size += std::abs(term);
      }
      out[v][lane] = unless_cancelled(sum, size);
    };
    for (std::size_t lane = 0; lane < pairs_.size(); ++lane) {
      const auto [source, target] = pairs_[lane];
      if (target == kNoNode) continue;
      if (incoming || !g.directed()) sum_without(target, source, lane);
      if (!incoming || !g.directed()) sum_without(source, target, lane);
    }
  }

  // Ends a step. Values grow geometrically, so they are scaled by a power of two, which is exact.
  TIEKIT_INLINE void combine(const Row& all_back, const Row& all_mixed, Context& ctx) {
    const double discount = how_.discount > 0 ? how_.discount : 1;
    const double kept = how_.discount > 0 ? 1 : 0;
    Lanes largest{};
    for (std::size_t v = 0; v < x_.size(); ++v) {
      if (v % kGrain == 0) ctx.checkpoint();
      Lanes x = x_[v];
      Lanes sum = sum_[v];
      const Lanes forth = forth_[v];
      const Lanes back = all_back[v];
      const Lanes mixed = all_mixed[v];
      for (int lane = 0; lane < kLanes; ++lane) {
        const double a = how_.direct * forth[lane];
        const double b = how_.cocitation * x[lane];
        const double c = how_.transposed * back[lane];
        const double d = how_.coupling * mixed[lane];
        x[lane] = discount * unless_cancelled(a + b + c + d, std::abs(a) + std::abs(b) +
                                                                 std::abs(c) + std::abs(d));
        sum[lane] = unless_cancelled(kept * sum[lane] + x[lane], std::abs(x[lane]));
        largest[lane] = std::max(largest[lane], std::abs(x[lane]) + std::abs(sum[lane]));
      }
      x_[v] = x;
      sum_[v] = sum;
    }
    for (int lane = 0; lane < kLanes; ++lane) {
      const int exponent = largest[lane] > 0 ? std::ilogb(largest[lane]) : 0;
      if (std::abs(exponent) < 200) continue;
      exponents_[lane] += exponent;
      for (Row* row : {&x_, &sum_}) {
        ctx.checkpoint();
        for (Lanes& entry : *row) entry[lane] = std::ldexp(entry[lane], -exponent);
      }
    }
  }

  const Matrices& m_;
  Propagation how_;
  std::span<const NodePair> pairs_;
  Row x_;
  Row sum_;
  Row forth_;
  Row back_;
  Row mixed_;
  std::array<std::int64_t, kLanes> exponents_{};
};

struct Census {
  explicit Census(const Csr& ratings) {
    for (EdgeId arc = 0; arc < ratings.num_arcs(); ++arc) {
      trusting += ratings.value(arc) > 0;
      rated += ratings.value(arc) != 0;
    }
  }
  double share() const { return rated > 0 ? static_cast<double>(trusting) / rated : 1; }
  Census without(double rating, bool directed) const {
    Census rest = *this;
    const int arcs = directed ? 1 : 2;
    rest.trusting -= rating > 0 ? arcs : 0;
    rest.rated -= arcs;
    return rest;
  }

  EdgeId trusting = 0;
  EdgeId rated = 0;
};

bool joined_without(const Csr& g, NodePair hidden, Context& ctx) {
  UnionFind sets(g.num_nodes());
  Pacer pacer;
  for (NodeId u = 0; u < g.num_nodes(); ++u) {
    pacer.spend(g.degree(u) + 1, ctx);
    for (const NodeId v : g.neighbors(u)) {
      const bool is_hidden = (u == hidden.source && v == hidden.target) ||
                             (!g.directed() && v == hidden.source && u == hidden.target);
      if (!is_hidden) sets.unite(u, v);
    }
  }
  return sets.find(hidden.source) == sets.find(hidden.target);
}

}  // namespace

std::tuple<Buffer<double>, std::int64_t, Buffer<std::int8_t>> propagate_trust(
    const Csr& ratings, const Propagation& how, NodeId source, Context& ctx) {
  const Matrices matrices(ratings, how, ctx);
  const NodePair pair{source, kNoNode};
  Rows<1> rows(matrices, how);
  rows.run({&pair, 1}, ctx);
  Buffer<double> scores = rows.scores(0);
  const Buffer<NodeId> component = weak_components(ratings, ctx);
  Rounding rounding(ratings, component, scores, source, kNoNode, static_cast<Rule>(how.rule),
                    Census(ratings).share());
  Buffer<std::int8_t> verdicts(ratings.num_nodes());
  for (NodeId v = 0; v < ratings.num_nodes(); ++v) {
    ctx.checkpoint();
    verdicts[v] = rounding.verdict(v);
  }
  return {std::move(scores), rows.exponent(0), std::move(verdicts)};
}

Buffer<std::int8_t> leave_one_out(const Csr& ratings, const Propagation& how,
                                  std::span<const NodePair> hidden, Context& ctx) {
  constexpr int kLanes = 8;
  const Matrices matrices(ratings, how, ctx);
  const Buffer<NodeId> component = weak_components(ratings, ctx);
  const Census census(ratings);
  Buffer<std::int8_t> verdicts(hidden.size(), 0);
  PerWorker<Rows<kLanes>> all_rows(ctx);
  ctx.expect(std::ssize(hidden));
  parallel_ranges(ctx, hidden.size(), kLanes, [&](std::size_t begin, std::size_t end, int worker) {
    Rows<kLanes>& rows = all_rows.get(worker, matrices, how);
    rows.run(hidden.subspan(begin, end - begin), ctx);
    for (std::size_t i = begin; i < end; ++i) {
      ctx.checkpoint();
      const auto [source, target] = hidden[i];
      const Buffer<double> scores = rows.scores(static_cast<int>(i - begin));
      if (scores[target] == 0 && !joined_without(ratings, hidden[i], ctx)) continue;
      const double rating = ratings.value(ratings.find_arc(source, target));
      verdicts[i] =
          Rounding(ratings, component, scores, source, target, static_cast<Rule>(how.rule),
                   census.without(rating, ratings.directed()).share())
              .verdict(target);
    }
    ctx.advance(static_cast<std::int64_t>(end - begin));
  });
  return verdicts;
}

}  // namespace tiekit
