// Direction-optimising breadth-first search (Beamer, Asanovic and Patterson, SC 2012). A thin level
// pushes to its neighbours; for a thick one, each unreached node looks for a parent and stops at
// the first, on all threads. Make one for each worker and reuse it: a search costs what it touches.
#pragma once

#include <span>

#include "core/csr.hpp"

namespace tiekit {

class Bfs {
 public:
  static constexpr NodeId kUnreached = -1;

  // `incoming` is g's transpose. Without it the search only pushes, and visits in queue order.
  Bfs(const Csr& g, const Csr* incoming);

  // Reaches every node within `max_depth` hops of the nearest source.
  void run(std::span<const NodeId> sources, Context& ctx, NodeId max_depth = kMaxNodes);
  void run(NodeId source, Context& ctx, NodeId max_depth = kMaxNodes) {
    run({&source, 1}, ctx, max_depth);
  }

  // One level at a time: start, then expand while it finds nodes.
  void start(std::span<const NodeId> sources);
  bool expand(Context& ctx);
  // The deepest level so far.
  std::span<const NodeId> frontier() const { return order().subspan(level_begin_); }

  // The reached nodes, nearest first.
  std::span<const NodeId> order() const { return {queue_.data(), queue_.data() + reached_}; }
  NodeId depth(NodeId v) const { return depth_[v]; }
  std::span<const NodeId> depths() const { return depth_; }

 private:
  enum class Step { kPush, kFlood, kPull };

  void follow_steady_levels(NodeId max_depth, Context& ctx);
  Step cheapest_step();
  void push(Context& ctx);
  void flood(Context& ctx);
  void pull(Context& ctx);

  const Csr& g_;
  const Csr* incoming_;
  Buffer<NodeId> depth_;
  Buffer<NodeId> queue_;
  NodeId reached_ = 0;
  NodeId level_begin_ = 0;
  NodeId level_ = 0;
  EdgeId frontier_arcs_ = 0;  // Known unless the level is thin.
  // For the first `counted_` nodes of the queue.
  EdgeId arcs_into_reached_ = 0;
  NodeId counted_ = 0;
  // A byte a node, which stays in the cache; set for the first `marked_` nodes of the queue.
  Buffer<std::uint8_t> mark_;
  NodeId marked_ = 0;
  Buffer<NodeId> pulled_;
};

}  // namespace tiekit
