// The nodes of each group, in rising order. Groups are numbers from 0, and may be empty.
#pragma once

#include <span>

#include "core/csr.hpp"

namespace tiekit::community {

class Grouping {
 public:
  // `group_of` must outlive this.
  Grouping(std::span<const NodeId> group_of, Context& ctx);

  NodeId count() const { return static_cast<NodeId>(starts_.size() - 1); }
  NodeId size(NodeId group) const { return starts_[group + 1] - starts_[group]; }
  std::span<const NodeId> nodes(NodeId group) const {
    return std::span(nodes_).subspan(starts_[group], size(group));
  }
  std::span<const NodeId> all_nodes() const { return nodes_; }

  // The graph within a group, in which nodes(group)[i] is i. Costs what their arcs cost.
  Csr subgraph(const Csr& g, NodeId group, Context& ctx) const;

  // How many groups a task should hold, if it reads their arcs in g.
  std::int64_t grain(const Csr& g) const {
    return 1 + count() * kGrain / (1 + g.num_arcs() + EdgeId{8} * g.num_nodes());
  }

 private:
  std::span<const NodeId> group_of_;
  Buffer<NodeId> starts_;
  Buffer<NodeId> nodes_;
  Buffer<NodeId> place_;  // Of each node, within its group.
};

// The positions of some counts, from the largest count down, and otherwise in order.
Buffer<NodeId> falling_order(std::span<const NodeId> counts, Context& ctx);

// Runs body(i) for parts of the given sizes. One above `large` keeps the threads busy by itself;
// the others run side by side, the smallest several to a task.
template <class Body>
void parallel_parts(Context& ctx, std::span<const NodeId> sizes, NodeId large, Body body) {
  std::vector<NodeId> bounds{0};
  NodeId gathered = 0;
  for (NodeId i = 0; i < std::ssize(sizes); ++i) {
    if (sizes[i] > large) {
      body(i);
    } else {
      gathered += sizes[i];
    }
    if (gathered < 128 && i + 1 < std::ssize(sizes)) continue;
    bounds.push_back(i + 1);
    gathered = 0;
  }
  parallel_tasks(ctx, std::ssize(bounds) - 1, [&](std::int64_t task, int /*worker*/) {
    for (NodeId i = bounds[task]; i < bounds[task + 1]; ++i) {
      if (sizes[i] <= large) body(i);
    }
  });
}

}  // namespace tiekit::community
