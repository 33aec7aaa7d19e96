// Finds the distances in all lanes, then the arcs that are tight, and puts those in topological
// order.
#include <algorithm>
#include <cmath>

#include "traversal/path_dag.hpp"

namespace tiekit {
namespace {

constexpr double kRoundoff = 0x1p-53;
// Adding this share of a distance gives the next double, so no length is too small to count.
constexpr double kLeastStep = kRoundoff * (1 + 0x1p-52);
constexpr double kExactBelow = 0x1p53;

double extended(double distance, double length) {
  return distance + std::max(length, distance * kLeastStep);
}

}  // namespace

double widest_tie(const Csr& g) {
  double total = 0;
  bool integers = true;
  for (const double length : g.values()) {
    total += length;
    integers = integers && length == std::floor(length);
  }
  return integers && total < kExactBelow ? 0 : 4 * kRoundoff * (g.num_nodes() + 1.0);
}

LengthDagFinder::LengthDagFinder(const Csr& g)
    : g_(g),
      widest_tie_(widest_tie(g)),
      search_(g, kLeastStep),
      scratch_(g.num_nodes(), Row::filled(0)),
      ready_(g.num_nodes(), 0),
      tight_(g.num_arcs() + 1),
      tight_begin_(g.num_nodes() + 1),
      round_(g.num_nodes() + 1),
      next_round_(g.num_nodes() + 1) {}

const PathDag& LengthDagFinder::find(std::span<const NodeId> sources, Context& ctx) {
  search_.find(sources, ctx);
  const bool near_ties = find_tight_arcs(ctx);
  order_steps(sources, ctx);
  if (near_ties) drop_false_ties(ctx);
  dag_.reached = search_.order();
  return dag_;
}

// Returns whether any arc is tight only within the widest tie.
bool LengthDagFinder::find_tight_arcs(Context& ctx) {
  return with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE {
    const Row* const distance = search_.rows().data();
    const std::span<const NodeId> order = search_.order();
    TightArc* const tight = tight_.data();
    const Lanes<kLevel> stretch(1 + widest_tie_);
    LaneMask inexact = 0;
    EdgeId count = 0;
    for (NodeId i = 0; i < std::ssize(order); ++i) {
      if (i % 1024 == 0) ctx.checkpoint();
      tight_begin_[i] = count;
      const Lanes<kLevel> here(distance[order[i]]);
      search_.extend_along<kLevel>(order[i],
                                   [&](EdgeId arc, NodeId v, const auto& via) TIEKIT_INLINE {
                                     const Lanes<kLevel> best(distance[v]);
                                     const LaneMask lanes = (here < best) & ~(best * stretch < via);
                                     inexact |= lanes & (best < via);
                                     tight[count] = {arc, v, lanes};
                                     count += lanes != 0;
                                   });
    }
    tight_begin_[order.size()] = count;
    return inexact != 0;
  });
}

// Kahn's algorithm in every lane: a node is ready in a lane once all its steps in have been logged.
// Lanes mostly agree on the order, so sweeps nearest first keep them together in few steps. A queue
// takes what is left once a sweep finds little.
void LengthDagFinder::order_steps(std::span<const NodeId> sources, Context& ctx) {
  constexpr std::int64_t kThinnestSweep = 16;
  for (std::size_t lane = 0; lane < sources.size(); ++lane)
    ready_[sources[lane]] = LaneMask{1} << lane;
  dag_.size = 0;
  const std::span<const NodeId> order = search_.order();
  with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE {
    Row* const awaited = scratch_.data();
    const Lanes<kLevel> one(1.0);
    for (const TightArc& tight : std::span(tight_).first(tight_begin_[order.size()])) {
      (Lanes<kLevel>(awaited[tight.to]) + one.only(tight.lanes)).store(awaited[tight.to]);
    }
    std::int64_t released = 0;
    // Calls wake(v, whether v has just become ready) for each tight arc.
    const auto release = [&](NodeId rank, auto wake) TIEKIT_INLINE {
      if (++released % 4096 == 0) ctx.checkpoint();
      const NodeId u = order[rank];
      const LaneMask ready = std::exchange(ready_[u], 0);
      const EdgeId first = tight_begin_[rank];
      const EdgeId last = tight_begin_[rank + 1];
      dag_.make_room(last - first + 1, true, ctx);
      EdgeId size = dag_.size;
      for (EdgeId i = first; i < last; ++i) {
        const NodeId v = tight_[i].to;
        dag_.from[size] = u;
        dag_.to[size] = v;
        dag_.arc[size] = tight_[i].arc;
        const LaneMask lanes = dag_.lanes[size] = tight_[i].lanes & ready;
        size += lanes != 0;
        const Lanes<kLevel> left = Lanes<kLevel>(awaited[v]) - one.only(lanes);
        left.store(awaited[v]);
        const LaneMask fresh = lanes & (left < one);
        wake(v, (ready_[v] == 0) & (fresh != 0));
        ready_[v] |= fresh;
      }
      dag_.size = size;
    };
    std::int64_t before = 0;
    do {
      before = released;
      for (NodeId rank = 0; rank < std::ssize(order); ++rank) {
        if (ready_[order[rank]] != 0) release(rank, [](NodeId, bool) TIEKIT_INLINE {});
      }
    } while ((released - before) * kThinnestSweep > std::ssize(order));

    NodeId waiting = 0;
    const auto enqueue = [&](NodeId v, bool wanted) TIEKIT_INLINE {
      next_round_[waiting] = v;
      waiting += wanted;
    };
    for (const NodeId v : order) enqueue(v, ready_[v] != 0);
    while (waiting > 0) {
      round_.swap(next_round_);
      for (const NodeId u : std::span(round_).first(std::exchange(waiting, 0))) {
        release(search_.rank(u), enqueue);
      }
    }
  });
}

// Bounds the rounding in each distance, and keeps a near tie only if rounding can explain it.
void LengthDagFinder::drop_false_ties(Context& ctx) {
  Buffer<Row>& error = scratch_;
  const auto each_step = [&](auto visit) {
    for (EdgeId step = 0; step < dag_.size; ++step) {
      if (step % kGrain == 0) ctx.checkpoint();
      const NodeId u = dag_.from[step];
      const NodeId v = dag_.to[step];
      const double length = g_.value(dag_.arc[step]);
      const bool whole = length == std::floor(length);
      for_each_lane(dag_.lanes[step], [&](int lane) {
        const double via = extended(search_.rows()[u].lane[lane], length);
        const double before = error[u].lane[lane];
        const bool exact = whole && before == 0 && via < kExactBelow;
        visit(step, lane, via - search_.rows()[v].lane[lane],
              exact ? 0 : before + kRoundoff * (length + via), error[v].lane[lane]);
      });
    }
  };
  each_step([](EdgeId, int, double slack, double error_via, double& error_best) {
    if (slack == 0) error_best = std::max(error_best, error_via);
  });
  each_step([&](EdgeId step, int lane, double slack, double error_via, double error_best) {
    if (slack > error_via + error_best) dag_.lanes[step] &= ~(LaneMask{1} << lane);
  });
  for (const NodeId v : search_.order()) error[v] = Row::filled(0);
}

}  // namespace tiekit
