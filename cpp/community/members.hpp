// The nodes of each group, side by side, and the groups cut into tasks of about equal work.
#pragma once

#include <numeric>
#include <ranges>

#include "community/sweeps.hpp"

namespace tiekit::community {

class Members {
 public:
  // Within a group the nodes keep the order of `order`.
  template <class W, class Order>
  Members(const Ties<W>& ties, std::span<const NodeId> group_of, NodeId num_groups, Order order)
      : starts_(num_groups + 2, 0), nodes_(group_of.size()) {
    Buffer<EdgeId> work(num_groups, 0);
    for (NodeId v = 0; v < ties.num_nodes(); ++v) {
      ++starts_[group_of[v] + 2];
      work[group_of[v]] += ties.degree(v) + kNodeCost;
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const NodeId v : order) nodes_[starts_[group_of[v] + 1]++] = v;
    EdgeId gathered = 0;
    for (NodeId group = 0; group < num_groups; ++group) {
      gathered += work[group];
      if (gathered < kGrain / 2 && group + 1 < num_groups) continue;
      task_ends_.push_back(group + 1);
      gathered = 0;
    }
  }

  std::span<const NodeId> nodes() const { return nodes_; }
  // The positions in nodes() of a group's members.
  auto positions(NodeId group) const {
    return std::views::iota(starts_[group], starts_[group + 1]);
  }

  // Runs body(first group, end group, worker).
  template <class Body>
  void in_parallel(Context& ctx, Body body) const {
    parallel_tasks(ctx, std::ssize(task_ends_) - 1, [&](std::int64_t task, int worker) {
      body(task_ends_[task], task_ends_[task + 1], worker);
    });
  }

 private:
  Buffer<NodeId> starts_;
  Buffer<NodeId> nodes_;
  std::vector<NodeId> task_ends_{0};
};

}  // namespace tiekit::community
