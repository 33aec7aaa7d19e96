// The graph as kernels see it: compressed sparse rows, with each node's targets sorted and
// distinct. An undirected edge is two arcs, and a self-loop one. Immutable; copies share their
// arrays.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/context.hpp"
#include "core/parallel.hpp"
#include "core/types.hpp"

namespace tiekit {

class Csr {
 public:
  Csr() : Csr({0}, {}, {}, false) {}
  // `values` holds one number an arc, or nothing when every arc counts 1.
  Csr(Buffer<EdgeId> offsets, Buffer<NodeId> targets, Buffer<double> values, bool directed);

  NodeId num_nodes() const { return static_cast<NodeId>(offsets_.size() - 1); }
  EdgeId num_arcs() const { return static_cast<EdgeId>(targets_.size()); }
  bool directed() const { return directed_; }
  bool weighted() const { return !values_.empty(); }

  EdgeId begin(NodeId v) const { return offsets_[v]; }
  EdgeId end(NodeId v) const { return offsets_[v + 1]; }
  NodeId degree(NodeId v) const { return static_cast<NodeId>(end(v) - begin(v)); }
  std::span<const NodeId> neighbors(NodeId v) const {
    return {targets_.data() + begin(v), targets_.data() + end(v)};
  }
  NodeId target(EdgeId arc) const { return targets_[arc]; }
  double value(EdgeId arc) const { return weighted() ? values_[arc] : 1.0; }
  // The sum of the values on v's arcs.
  double row_sum(NodeId v) const;
  // The node whose row holds the arc. O(log n), without branches.
  NodeId source_of(EdgeId arc) const {
    NodeId v = 0;
    for (NodeId left = num_nodes(); left > 1; left -= left / 2) {
      v += (begin(v + left / 2) <= arc) * (left / 2);
    }
    return v;
  }
  // kNoArc if there is none. Unlike std::lower_bound, it has no comparison to guess wrongly.
  EdgeId find_arc(NodeId source, NodeId sought) const {
    EdgeId arc = begin(source);
    if (arc == end(source)) return kNoArc;
    for (EdgeId left = end(source) - arc; left > 1; left -= left / 2) {
      arc += (target(arc + left / 2) <= sought) * (left / 2);
    }
    return target(arc) == sought ? arc : kNoArc;
  }

  std::span<const EdgeId> offsets() const { return offsets_; }
  std::span<const NodeId> targets() const { return targets_; }
  std::span<const double> values() const { return values_; }

  // The same arcs with other values.
  Csr with_values(Buffer<double> values) const;

  // The arcs reversed, values included: built once and kept. An undirected graph is its own.
  const Csr& transposed(Context& ctx) const;
  // For work that costs less than the transpose but is faster with it: null until the transpose
  // exists, or has been missed often enough to be worth building.
  const Csr* transposed_if_it_pays(Context& ctx) const;

 private:
  struct Structure;
  struct Extras;

  std::shared_ptr<const Structure> structure_;
  std::shared_ptr<Extras> extras_;
  std::span<const EdgeId> offsets_;
  std::span<const NodeId> targets_;
  std::span<const double> values_;
  bool directed_;
};

// Boundaries that cut the nodes into runs of about `grain` nodes plus arcs each.
std::vector<NodeId> balanced_bounds(const Csr& g, std::int64_t grain = kGrain);

// Runs body(v, worker) for every node. Lower the grain when an arc costs well over a nanosecond.
template <class Body>
void parallel_nodes(Context& ctx, const Csr& g, Body body, std::int64_t grain = kGrain) {
  const std::vector<NodeId> bounds = balanced_bounds(g, grain);
  parallel_tasks(ctx, std::ssize(bounds) - 1, [&](std::int64_t task, int worker) {
    for (NodeId v = bounds[task]; v < bounds[task + 1]; ++v) body(v, worker);
  });
}

// Adds up term(v) over the nodes, with the same bits at any thread count.
template <class Term>
auto sum_over_nodes(Context& ctx, const Csr& g, Term term, std::int64_t grain = kGrain) {
  const std::vector<NodeId> bounds = balanced_bounds(g, grain);
  return parallel_sum(ctx, std::ssize(bounds) - 1, [&](std::int64_t task) {
    decltype(term(0)) sum{};
    for (NodeId v = bounds[task]; v < bounds[task + 1]; ++v) sum += term(v);
    return sum;
  });
}

}  // namespace tiekit
