// Dijkstra's search over non-negative arc values. Make one for each worker and reuse it: a search
// costs what it touches, not O(n).
#pragma once

#include <span>

#include "core/csr.hpp"
#include "traversal/heap.hpp"

namespace tiekit {

class Dijkstra {
 public:
  explicit Dijkstra(const Csr& g);

  // Settles every node within `limit` of the source.
  void run(NodeId source, Context& ctx, double limit = kInfinity);

  // One step at a time: start, then settle while next_distance() is finite.
  void start(NodeId source);
  double next_distance() const { return heap_.least_key(); }
  NodeId settle();

  // The settled nodes, nearest first.
  std::span<const NodeId> order() const { return order_; }
  // Final for settled nodes, an upper bound for the others, infinite where nothing has arrived.
  double distance(NodeId v) const { return distance_[v]; }
  std::span<const double> distances() const { return distance_; }
  // For reached nodes; kNoNode at the source.
  NodeId parent(NodeId v) const { return parent_[v]; }

 private:
  const Csr& g_;
  NodeHeap heap_;
  Buffer<double> distance_;
  Buffer<NodeId> parent_;
  Buffer<NodeId> order_;
};

}  // namespace tiekit
