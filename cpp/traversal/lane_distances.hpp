// Distances by arc values from up to kLanes sources at once, one vector lane each. Sources that lie
// close together share most of the work. Takes 160 bytes a node: make one for each worker and reuse
// it, as a search costs what it touches.
#pragma once

#include <span>

#include "core/csr.hpp"
#include "core/lanes.hpp"
#include "traversal/heap.hpp"

namespace tiekit {

class LaneDistances {
 public:
  // An arc adds at least the share `least_step` to a distance. At 0, the bits are Dijkstra's.
  LaneDistances(const Csr& g, double least_step);

  // The sources are distinct.
  void find(std::span<const NodeId> sources, Context& ctx);

  // One a node, infinite where the lane has no path.
  std::span<const Row> rows() const { return distance_; }
  // The nodes that any lane reaches, nearest first, and the place of one among them.
  std::span<const NodeId> order() const { return order_; }
  NodeId rank(NodeId v) const { return rank_[v]; }

  // Calls visit(arc, v, distances to v through u) for each arc out of u.
  template <SimdLevel kLevel, class Visit>
  TIEKIT_INLINE void extend_along(NodeId u, Visit visit) const {
    const Lanes<kLevel> here(distance_[u]);
    // Infinity times zero is NaN, which max passes over.
    const Lanes<kLevel> least = here * Lanes<kLevel>(least_step_);
    const NodeId* const targets = g_.targets().data();
    const double* const lengths = g_.values().data();
    for (EdgeId arc = g_.begin(u), last = g_.end(u); arc < last; ++arc) {
      visit(arc, targets[arc], here + least.max(Lanes<kLevel>(lengths[arc])));
    }
  }

 private:
  void scan_nearest_first(bool until_final, Context& ctx);
  bool sweep_until_final(Context& ctx);

  const Csr& g_;
  double least_step_;
  Buffer<Row> distance_;
  NodeHeap heap_;
  Buffer<NodeId> order_;
  Buffer<NodeId> rank_;
  Buffer<LaneMask> pending_;  // Lanes in which a node has news for its neighbours.
};

}  // namespace tiekit
