// Each edge of a loop-free undirected graph kept once, at its lower-ranked end. Ranked by degree,
// no node keeps more than sqrt(2m) arcs, which bounds the cost of finding triangles (Chiba and
// Nishizeki, SIAM J. Comput. 14(1), 1985).
#pragma once

#include <span>

#include "core/csr.hpp"

namespace tiekit {

Buffer<NodeId> degrees_of(const Csr& g);

class Oriented {
 public:
  // Equal ranks go by node number. The arcs keep their order and their values.
  Oriented(const Csr& g, std::span<const NodeId> rank, Context& ctx);
  Oriented(const Csr& g, Context& ctx) : Oriented(g, degrees_of(g), ctx) {}

  // Arc numbers have gaps between rows, and stay below the graph's number of arcs.
  EdgeId begin(NodeId v) const { return rows_[v].begin; }
  EdgeId end(NodeId v) const { return rows_[v].end; }
  std::span<const NodeId> above(NodeId v) const {
    return {targets_.data() + begin(v), targets_.data() + end(v)};
  }
  NodeId target(EdgeId arc) const { return targets_[arc]; }
  double value(EdgeId arc) const { return values_.empty() ? 1.0 : values_[arc]; }

 private:
  struct Row {
    EdgeId begin;
    EdgeId end;
  };
  Buffer<Row> rows_;
  Buffer<NodeId> targets_;
  Buffer<double> values_;
};

// A worker's scratch memory for listing the ties among a node's neighbours, its alters.
class AlterTies {
 public:
  AlterTies(const Csr& g, const Oriented& oriented)
      : g_(g), oriented_(oriented), slot_(g.num_nodes(), kNoNode) {}

  // Calls visit(i, j, value) once for each tie between the ego's i-th and j-th neighbours, with
  // the value that the oriented graph holds for the arc from the i-th to the j-th.
  template <class Visit>
  void for_each(NodeId ego, Visit visit) {
    const auto alters = g_.neighbors(ego);
    const NodeId count = g_.degree(ego);
    if (count < 2) return;
    if (hits_.size() <= alters.size()) hits_.resize(alters.size() + 1);
    for (NodeId i = 0; i < count; ++i) slot_[alters[i]] = i;
    for (NodeId i = 0; i < count; ++i) {
      // Gathered first, because a branch on each arc would be a coin toss.
      EdgeId* hit = hits_.data();
      for (EdgeId arc = oriented_.begin(alters[i]), last = oriented_.end(alters[i]); arc < last;
           ++arc) {
        *hit = arc;
        hit += slot_[oriented_.target(arc)] != kNoNode;
      }
      for (const EdgeId arc : std::span(hits_.data(), hit)) {
        visit(i, slot_[oriented_.target(arc)], oriented_.value(arc));
      }
    }
    for (const NodeId alter : alters) slot_[alter] = kNoNode;
  }

 private:
  const Csr& g_;
  const Oriented& oriented_;
  Buffer<NodeId> slot_;
  Buffer<EdgeId> hits_;
};

// Each arc leads to a scan of a row, so tasks hold few.
inline constexpr std::int64_t kTriangleGrain = 1 << 11;

// Runs body(v, worker) for every node, in tasks of that size, and counts progress.
template <class Body>
void parallel_scans(Context& ctx, const Csr& g, Body body) {
  const std::vector<NodeId> bounds = balanced_bounds(g, kTriangleGrain);
  ctx.expect(std::ssize(bounds) - 1);
  parallel_tasks(ctx, std::ssize(bounds) - 1, [&](std::int64_t task, int worker) {
    for (NodeId v = bounds[task]; v < bounds[task + 1]; ++v) body(v, worker);
    ctx.advance();
  });
}

// Runs body(ego, ties, worker) for every node, where `ties` lists with the values of g.
template <class Body>
void parallel_egos(Context& ctx, const Csr& g, Body body) {
  const Oriented oriented(g, ctx);
  PerWorker<AlterTies> scratch(ctx);
  parallel_scans(
      ctx, g, [&](NodeId ego, int worker) { body(ego, scratch.get(worker, g, oriented), worker); });
}

// Runs count_from(v, arcs) for every node on one Counter a worker, and adds up their `tally`.
template <class Counter, class Arcs>
Buffer<std::int64_t> tally_from_each_node(Context& ctx, const Csr& g, const Arcs& arcs) {
  PerWorker<Counter> counters(ctx);
  parallel_scans(ctx, g, [&](NodeId v, int worker) {
    counters.get(worker, g.num_nodes()).count_from(v, arcs);
  });
  Buffer<std::int64_t> total;
  counters.for_each([&](Counter& counter) {
    if (total.empty()) {
      total = std::move(counter.tally);
    } else {
      parallel_for(ctx, g.num_nodes(), [&](NodeId v) { total[v] += counter.tally[v]; });
    }
  });
  return total;
}

}  // namespace tiekit
