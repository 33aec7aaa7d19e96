// All shortest paths from up to kLanes sources at once, as a list of steps. A step is an arc and
// the lanes in which it lies on a shortest path. In each lane, every step into a node comes before
// any step out of it, so counting along the paths is one flat loop, forwards or backwards. Sources
// that lie close together share most of their steps.
#pragma once

#include <span>

#include "core/csr.hpp"
#include "core/filled.hpp"
#include "core/lanes.hpp"
#include "traversal/lane_distances.hpp"

namespace tiekit {

struct PathDag {
  Buffer<NodeId> from;
  Buffer<NodeId> to;
  Buffer<LaneMask> lanes;
  // Only if asked for. Past the graph's own arcs come those of its transpose.
  Buffer<EdgeId> arc;
  EdgeId size = 0;
  // The nodes that any lane reaches, sources included.
  std::span<const NodeId> reached;

  void make_room(EdgeId more, bool with_arcs, Context& ctx) {
    if (size + more > std::ssize(from)) grow_to(2 * size + more + 256, with_arcs, ctx);
  }

 private:
  [[gnu::noinline]] void grow_to(EdgeId capacity, bool with_arcs, Context& ctx) {
    const auto grow = [&]<class T>(Buffer<T>& column) {
      column = copy_of<T>(std::span(column).first(size), ctx, capacity - size);
    };
    grow(from);
    grow(to);
    grow(lanes);
    if (with_arcs) grow(arc);
  }
};

// By hops: a breadth-first search on lane masks, which pushes from a thin level and pulls into a
// thick one.
class HopDagFinder {
 public:
  HopDagFinder(const Csr& g, const Csr& incoming, bool with_arcs);

  // The sources are distinct, and reach no node outside [first, last).
  const PathDag& find(std::span<const NodeId> sources, NodeId first, NodeId last, Context& ctx);

 private:
  template <bool kPull, bool kWithArcs>
  void scan(std::span<const NodeId> nodes, LaneMask used);
  void scan_level(bool pull, std::span<const NodeId> nodes, EdgeId volume, LaneMask used,
                  Context& ctx);

  const Csr& g_;
  const Csr& incoming_;
  bool with_arcs_;
  PathDag dag_;
  Buffer<LaneMask> unseen_;
  Buffer<LaneMask> in_level_;
  Buffer<NodeId> level_;
  Buffer<NodeId> unfinished_;
  Buffer<NodeId> reached_;
};

// A bound on how far apart two tied path lengths can be, as a share of their size.
double widest_tie(const Csr& g);

// By positive arc values. Two path lengths tie when they differ by no more than the rounding that
// their sums can have gathered; sums of integers below 2^53 gather none. Steps carry their arcs.
class LengthDagFinder {
 public:
  explicit LengthDagFinder(const Csr& g);

  const PathDag& find(std::span<const NodeId> sources, Context& ctx);

 private:
  struct TightArc {
    EdgeId arc;
    NodeId to;
    LaneMask lanes;
  };

  bool find_tight_arcs(Context& ctx);
  void order_steps(std::span<const NodeId> sources, Context& ctx);
  void drop_false_ties(Context& ctx);

  const Csr& g_;
  double widest_tie_;
  PathDag dag_;
  LaneDistances search_;
  Buffer<Row> scratch_;     // Zero between uses.
  Buffer<LaneMask> ready_;  // Lanes in which all the steps into a node have been logged.
  Buffer<TightArc> tight_;
  Buffer<EdgeId> tight_begin_;
  Buffer<NodeId> round_;
  Buffer<NodeId> next_round_;
};

}  // namespace tiekit
