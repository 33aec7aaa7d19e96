// Distances are corrected in all lanes at once: one pass nearest first, then sweeps in that order
// over the nodes that have news. If the lanes disagree too much about the order, a heap finishes
// the job, scanning a node at most once a lane. The tight arcs are then put in topological order.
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

// Calls visit(arc, v, distances to v through u) for each arc out of u.
template <SimdLevel kLevel, class Visit>
TIEKIT_INLINE inline void extend_along(const Csr& g, NodeId u, const Row& distance, Visit visit) {
  const Lanes<kLevel> here(distance);
  const Lanes<kLevel> least = here * Lanes<kLevel>(kLeastStep);
  const NodeId* const targets = g.targets().data();
  const double* const lengths = g.values().data();
  for (EdgeId arc = g.begin(u), last = g.end(u); arc < last; ++arc) {
    visit(arc, targets[arc], here + least.max(Lanes<kLevel>(lengths[arc])));
  }
}

double least_in(const Row& row, LaneMask lanes) {
  double least = kInfinity;
  for_each_lane(lanes, [&](int lane) { least = std::min(least, row.lane[lane]); });
  return least;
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
      distance_(g.num_nodes(), Row::filled(kInfinity)),
      scratch_(g.num_nodes(), Row::filled(0)),
      heap_(g.num_nodes()),
      rank_(g.num_nodes(), kNoNode),
      pending_(g.num_nodes(), 0),
      tight_(g.num_arcs() + 1),
      tight_begin_(g.num_nodes() + 1),
      round_(g.num_nodes() + 1),
      next_round_(g.num_nodes() + 1) {}

const PathDag& LengthDagFinder::find(std::span<const NodeId> sources, Context& ctx) {
  for (const NodeId v : order_) {
    distance_[v] = Row::filled(kInfinity);
    rank_[v] = kNoNode;
  }
  order_.clear();
  for (std::size_t lane = 0; lane < sources.size(); ++lane) {
    distance_[sources[lane]].lane[lane] = 0;
    heap_.offer(sources[lane], 0);
  }
  scan_nearest_first(false, ctx);
  if (!sweep_until_final(ctx)) {
    for (const NodeId v : order_) {
      if (pending_[v] != 0) heap_.offer(v, least_in(distance_[v], pending_[v]));
    }
    scan_nearest_first(true, ctx);
  }
  const bool near_ties = find_tight_arcs(ctx);
  order_steps(sources, ctx);
  if (near_ties) drop_false_ties(ctx);
  dag_.reached = order_;
  return dag_;
}

void LengthDagFinder::scan_nearest_first(bool until_final, Context& ctx) {
  with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE {
    Row* const distance = distance_.data();
    for (std::int64_t scans = 1; !heap_.empty(); ++scans) {
      if (scans % 1024 == 0) ctx.checkpoint();
      const double key = heap_.least_key();
      const NodeId u = heap_.pop();
      pending_[u] = 0;
      if (!until_final) {
        rank_[u] = static_cast<NodeId>(order_.size());
        order_.push_back(u);
      }
      extend_along<kLevel>(g_, u, distance[u],
                           [&](EdgeId arc, NodeId v, const auto& via) TIEKIT_INLINE {
                             const Lanes<kLevel> known(distance[v]);
                             const LaneMask better = via < known;
                             via.min(known).store(distance[v]);
                             pending_[v] |= better;
                             if (until_final) {
                               if (better != 0) heap_.offer(v, least_in(distance[v], better));
                             } else if ((rank_[v] == kNoNode) & (better != 0)) {
                               heap_.offer(v, key + g_.values()[arc]);
                             }
                           });
    }
  });
}

bool LengthDagFinder::sweep_until_final(Context& ctx) {
  return with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE {
    Row* const distance = distance_.data();
    LaneMask* const pending = pending_.data();
    // About what the heap could cost, in scans of a node.
    std::int64_t budget = kLanes * std::ssize(order_);
    for (std::int64_t scans = 1; scans > 0; budget -= scans + std::ssize(order_) / 8) {
      if (budget < 0) return false;
      scans = 0;
      for (const NodeId u : order_) {
        if (pending[u] == 0) continue;
        if (++scans % 1024 == 0) ctx.checkpoint();
        pending[u] = 0;
        extend_along<kLevel>(g_, u, distance[u],
                             [&](EdgeId, NodeId v, const auto& via) TIEKIT_INLINE {
                               const Lanes<kLevel> known(distance[v]);
                               pending[v] |= via < known;
                               via.min(known).store(distance[v]);
                             });
      }
    }
    return true;
  });
}

// Returns whether any arc is tight only within the widest tie.
bool LengthDagFinder::find_tight_arcs(Context& ctx) {
  return with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE {
    const Row* const distance = distance_.data();
    TightArc* const tight = tight_.data();
    const Lanes<kLevel> stretch(1 + widest_tie_);
    LaneMask inexact = 0;
    EdgeId count = 0;
    for (NodeId i = 0; i < std::ssize(order_); ++i) {
      if (i % 1024 == 0) ctx.checkpoint();
      tight_begin_[i] = count;
      const Lanes<kLevel> here(distance[order_[i]]);
      extend_along<kLevel>(g_, order_[i], distance[order_[i]],
                           [&](EdgeId arc, NodeId v, const auto& via) TIEKIT_INLINE {
                             const Lanes<kLevel> best(distance[v]);
                             const LaneMask lanes = (here < best) & ~(best * stretch < via);
                             inexact |= lanes & (best < via);
                             tight[count] = {arc, v, lanes};
                             count += lanes != 0;
                           });
    }
    tight_begin_[order_.size()] = count;
    return inexact != 0;
  });
}

// Kahn's algorithm in every lane: a node is ready in a lane once all its steps in have been logged.
void LengthDagFinder::order_steps(std::span<const NodeId> sources, Context& ctx) {
  NodeId round_size = 0;
  for (const NodeId source : sources) {
    pending_[source] = LaneMask{1} << round_size;
    round_[round_size++] = source;
  }
  dag_.size = 0;
  with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE {
    Row* const awaited = scratch_.data();
    const Lanes<kLevel> one(1.0);
    for (const TightArc& tight : std::span(tight_).first(tight_begin_[order_.size()])) {
      (Lanes<kLevel>(awaited[tight.to]) + one.only(tight.lanes)).store(awaited[tight.to]);
    }
    for (; round_size > 0; round_.swap(next_round_)) {
      ctx.checkpoint();
      const EdgeId round_begin = dag_.size;
      for (const NodeId u : std::span(round_).first(round_size)) {
        const LaneMask ready = std::exchange(pending_[u], 0);
        const EdgeId first = tight_begin_[rank_[u]];
        const EdgeId last = tight_begin_[rank_[u] + 1];
        dag_.make_room(last - first + 1, true);
        EdgeId size = dag_.size;
        for (EdgeId i = first; i < last; ++i) {
          dag_.from[size] = u;
          dag_.to[size] = tight_[i].to;
          dag_.arc[size] = tight_[i].arc;
          const LaneMask lanes = dag_.lanes[size] = tight_[i].lanes & ready;
          size += lanes != 0;
        }
        dag_.size = size;
      }
      round_size = 0;
      for (EdgeId step = round_begin, end = dag_.size; step < end; ++step) {
        const NodeId v = dag_.to[step];
        const Lanes<kLevel> left = Lanes<kLevel>(awaited[v]) - one.only(dag_.lanes[step]);
        left.store(awaited[v]);
        const LaneMask ready = dag_.lanes[step] & (left < one);
        next_round_[round_size] = v;
        round_size += (pending_[v] == 0) & (ready != 0);
        pending_[v] |= ready;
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
        const double via = extended(distance_[u].lane[lane], length);
        const double before = error[u].lane[lane];
        const bool exact = whole && before == 0 && via < kExactBelow;
        visit(step, lane, via - distance_[v].lane[lane],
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
  for (const NodeId v : order_) error[v] = Row::filled(0);
}

}  // namespace tiekit
