#include "centrality/brandes.hpp"

#include <cmath>

#include "core/filled.hpp"

namespace tiekit {
namespace {

// Above this, a count's reciprocal would lose digits.
constexpr double kLargestCount = 1e280;

// A positive number with an exponent of its own.
struct HugeCount {
  double digits = 0;
  std::int64_t exponent = 0;

  double scaled_to(std::int64_t other) const {
    return std::ldexp(digits, static_cast<int>(std::max<std::int64_t>(exponent - other, -2000)));
  }
  void add(const HugeCount& other, double times) {
    const std::int64_t larger = std::max(exponent, other.exponent);
    int carry = 0;
    digits = std::frexp(scaled_to(larger) + times * other.scaled_to(larger), &carry);
    exponent = larger + carry;
  }
};

// Calls visit(step) for each step, first to last or last to first.
template <bool kForwards, class Visit>
TIEKIT_INLINE inline void replay(const PathDag& dag, Context& ctx, Visit visit) {
  const EdgeId size = dag.size;
  for (EdgeId done = 0; done < size; done += kGrain) {
    ctx.checkpoint();
    for (EdgeId i = done, last = std::min(size, done + kGrain); i < last; ++i) {
      visit(kForwards ? i : size - 1 - i);
    }
  }
}

// Adds term(step) to rows[node[step]] for each step. Steps often name the same node in turn, and
// reading back a row just written is slow, so the running sum stays in registers.
template <SimdLevel kLevel, bool kForwards, class Term>
TIEKIT_INLINE inline void add_along(const PathDag& dag, const NodeId* node, std::span<Row> rows,
                                    Context& ctx, Term term) {
  const EdgeId size = dag.size;
  const auto zero_row = static_cast<NodeId>(rows.size() - 1);
  for (EdgeId done = 0; done < size; done += kGrain) {
    ctx.checkpoint();
    Lanes<kLevel> sum(0.0);
    NodeId previous = kNoNode;
    for (EdgeId i = done, last = std::min(size, done + kGrain); i < last; ++i) {
      const EdgeId step = kForwards ? i : size - 1 - i;
      const NodeId v = node[step];
      const NodeId same = -static_cast<NodeId>(v == previous);
      sum = sum.only(same) + (Lanes<kLevel>(rows[v ^ ((v ^ zero_row) & same)]) + term(step));
      sum.store(rows[v]);
      previous = v;
    }
  }
}

}  // namespace

Brandes::Brandes(const PathProblem& problem, const Csr& incoming, Context& ctx)
    : problem_(problem),
      paths_(filled(problem.graph.num_nodes() + 1, Row::filled(0), ctx)),
      share_(filled(paths_.size(), Row::filled(0), ctx)),
      totals_(num_totals(problem)) {
  if (problem.graph.weighted()) {
    by_lengths_ = std::make_unique<LengthDagFinder>(problem.graph);
  } else {
    by_hops_ = std::make_unique<HopDagFinder>(problem.graph, incoming, problem.on_arcs);
  }
}

EdgeId Brandes::num_totals(const PathProblem& problem) {
  const Csr& g = problem.graph;
  return problem.on_arcs ? g.num_arcs() * (g.directed() ? 2 : 1) : g.num_nodes();
}

void Brandes::add_sources(std::span<const NodeId> sources, NodeId first, NodeId last,
                          Context& ctx) {
  const PathDag& dag =
      by_hops_ ? by_hops_->find(sources, first, last, ctx) : by_lengths_->find(sources, ctx);
  if (problem_.endpoints) add_endpoints(dag, sources);
  const bool done = with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE {
    return problem_.copies.empty() ? accumulate<kLevel, false>(dag, sources, ctx)
                                   : accumulate<kLevel, true>(dag, sources, ctx);
  });
  if (done) return;
  for (const NodeId v : dag.reached) paths_[v] = Row::filled(0);
  for (int lane = 0; lane < std::ssize(sources); ++lane) {
    accumulate_huge_counts(dag, sources[lane], lane, ctx);
  }
}

// Returns false, having added nothing, if a path count is too large for a double.
template <SimdLevel kLevel, bool kCopies>
TIEKIT_INLINE inline bool Brandes::accumulate(const PathDag& dag, std::span<const NodeId> sources,
                                              Context& ctx) {
  using Vector = Lanes<kLevel>;
  Row* const paths = paths_.data();
  Row* const share = share_.data();
  ExactSum* const totals = totals_.data();
  const NodeId* const from = dag.from.data();
  const NodeId* const to = dag.to.data();
  const LaneMask* const lanes = dag.lanes.data();
  const double* const copies = problem_.copies.data();
  const double* const target_weight = problem_.target_weight.data();
  const auto carried = [=](const Row& row, EdgeId step) TIEKIT_INLINE {
    if constexpr (kCopies) return (Vector(row) * Vector(copies[to[step]])).only(lanes[step]);
    return Vector(row).only(lanes[step]);
  };
  const auto own_share = [=](NodeId v) TIEKIT_INLINE {
    return Vector(target_weight[v]) / Vector(paths[v]).max(Vector(1.0));
  };

  Row weights = Row::filled(0);
  for (std::size_t lane = 0; lane < sources.size(); ++lane) {
    paths[sources[lane]].lane[lane] = 1;
    weights.lane[lane] = problem_.source_weight[sources[lane]];
  }
  add_along<kLevel, true>(dag, to, paths_, ctx, [=](EdgeId step) TIEKIT_INLINE {
    return carried(paths[from[step]], step);
  });
  LaneMask too_large = 0;
  for (const NodeId v : dag.reached) {
    too_large |= Vector(kLargestCount) < Vector(paths[v]);
    own_share(v).store(share[v]);
  }
  if (too_large != 0) return false;

  add_along<kLevel, false>(dag, from, share_, ctx, [=](EdgeId step) TIEKIT_INLINE {
    return carried(share[to[step]], step);
  });
  const Vector weight(weights);
  if (problem_.on_arcs) {
    replay<true>(dag, ctx, [&](EdgeId step) TIEKIT_INLINE {
      const Vector flow = Vector(paths[from[step]]) * carried(share[to[step]], step);
      totals[dag.arc[step]].add((flow * weight).sum());
    });
  }
  // A source does not lie between itself and its targets.
  for (std::size_t lane = 0; lane < sources.size(); ++lane) paths[sources[lane]].lane[lane] = 0;
  for (const NodeId v : dag.reached) {
    if (!problem_.on_arcs) {
      totals[v].add((Vector(paths[v]) * (Vector(share[v]) - own_share(v)) * weight).sum());
    }
    Vector(0.0).store(paths[v]);
  }
  return true;
}

void Brandes::accumulate_huge_counts(const PathDag& dag, NodeId source, int lane, Context& ctx) {
  Buffer<HugeCount> paths(problem_.graph.num_nodes());
  Buffer<double> dependency(problem_.graph.num_nodes(), 0);
  const auto in_lane = [&](EdgeId step) { return (dag.lanes[step] >> lane & 1) != 0; };
  const auto copies = [&](NodeId v) { return problem_.copies.empty() ? 1 : problem_.copies[v]; };
  const double weight = problem_.source_weight[source];
  paths[source].digits = 1;
  replay<true>(dag, ctx, [&](EdgeId step) {
    if (in_lane(step)) paths[dag.to[step]].add(paths[dag.from[step]], copies(dag.to[step]));
  });
  replay<false>(dag, ctx, [&](EdgeId step) {
    if (!in_lane(step)) return;
    const NodeId u = dag.from[step];
    const NodeId v = dag.to[step];
    const double ratio = paths[u].scaled_to(paths[v].exponent) * copies(v) / paths[v].digits;
    const double flow = ratio * (problem_.target_weight[v] + dependency[v]);
    dependency[u] += flow;
    if (problem_.on_arcs) totals_[dag.arc[step]].add(weight * flow);
  });
  if (problem_.on_arcs) return;
  dependency[source] = 0;
  for (const NodeId v : dag.reached) totals_[v].add(weight * dependency[v]);
}

void Brandes::add_endpoints(const PathDag& dag, std::span<const NodeId> sources) {
  reaching_.resize(paths_.size(), 0);
  for (EdgeId step = 0; step < dag.size; ++step) reaching_[dag.to[step]] |= dag.lanes[step];
  Row as_source = Row::filled(0);
  for (const NodeId v : dag.reached) {
    double as_target = 0;
    for_each_lane(std::exchange(reaching_[v], 0), [&](int lane) {
      const double pair = problem_.source_weight[sources[lane]] * problem_.target_weight[v];
      as_source.lane[lane] += pair;
      as_target += pair;
    });
    totals_[v].add(as_target);
  }
  for (std::size_t lane = 0; lane < sources.size(); ++lane) {
    totals_[sources[lane]].add(as_source.lane[lane]);
  }
}

}  // namespace tiekit
