// A breadth-first search from one node that counts shortest paths and keeps their arcs. Make one
// for each worker and reuse it: a search costs what it touches.
#pragma once

#include <cmath>
#include <span>

#include "core/csr.hpp"

namespace tiekit {

class CountingSearch {
 public:
  explicit CountingSearch(const Csr& g)
      : g_(g),
        depth_(g.num_nodes(), kNoNode),
        paths_(g.num_nodes()),
        order_(g.num_nodes()),
        first_child_(g.num_nodes()),
        last_child_(g.num_nodes()),
        children_(g.num_arcs() + 1) {}

  void run(NodeId source, NodeId max_depth, Context& ctx) {
    for (const NodeId v : order()) depth_[v] = kNoNode;
    NodeId* const depth = depth_.data();
    NodeId* const children = children_.data();
    depth[source] = 0;
    paths_[source] = 1;
    order_[0] = source;
    reached_ = 1;
    EdgeId steps = 0;
    for (NodeId i = 0; i < reached_ && depth[order_[i]] < max_depth; ++i) {
      if (i % 4096 == 0) ctx.checkpoint();
      const NodeId v = order_[i];
      const NodeId next = depth[v] + 1;
      first_child_[v] = steps;
      for (const NodeId u : g_.neighbors(v)) {
        children[steps] = u;
        // Unreached nodes wrap round to the largest depth.
        steps += static_cast<std::uint32_t>(depth[u]) >= static_cast<std::uint32_t>(next);
      }
      last_child_[v] = steps;
      for (const NodeId u : this->children(v)) {
        if (depth[u] == kNoNode) {
          depth[u] = next;
          paths_[u] = 0;
          order_[reached_++] = u;
        }
        paths_[u] += paths_[v];
      }
    }
  }

  // The reached nodes, nearest first.
  std::span<const NodeId> order() const { return {order_.data(), order_.data() + reached_}; }
  // kNoNode where unreached.
  NodeId depth(NodeId v) const { return depth_[v]; }
  double paths(NodeId v) const { return paths_[v]; }
  // The next nodes on shortest paths, for a node above the depth limit.
  std::span<const NodeId> children(NodeId v) const {
    return {children_.data() + first_child_[v], children_.data() + last_child_[v]};
  }

 private:
  const Csr& g_;
  Buffer<NodeId> depth_;
  Buffer<double> paths_;
  Buffer<NodeId> order_;
  Buffer<EdgeId> first_child_;
  Buffer<EdgeId> last_child_;
  Buffer<NodeId> children_;
  NodeId reached_ = 0;
};

// Returns a sum of shares of paths, after checking that the counts behind it did not overflow.
inline double checked_share(double sum) {
  if (std::isfinite(sum)) return sum;
  throw std::invalid_argument("two nodes have over 1e308 shortest paths; give a smaller radius");
}

}  // namespace tiekit
