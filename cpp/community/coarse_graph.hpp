// The graph of groups: one node a group, and the summed weight between each two.
#pragma once

#include <atomic>

#include "community/members.hpp"

namespace tiekit::community {

template <class W>
class CoarseGraph {
 public:
  // The arrays are sized for the worst case, but only the part that is written takes up memory.
  // Tasks claim space as they finish: where a row lies is chance, but not what it holds.
  CoarseGraph(const Ties<W>& fine, std::span<const NodeId> group_of, NodeId num_groups,
              Tallies<W>& tallies, Context& ctx)
      : begin_(num_groups),
        end_(num_groups),
        targets_(std::min(fine.num_arcs(), EdgeId{num_groups} * num_groups)),
        weights_(targets_.size()) {
    const Members members(fine, group_of, num_groups, std::views::iota(0, fine.num_nodes()));
    PerWorker<Draft> drafts(ctx);
    std::atomic<EdgeId> claimed{0};
    members.in_parallel(ctx, [&](NodeId first, NodeId end, int worker) {
      Tally<W>& tally = tallies.get(worker);
      Draft& draft = drafts.get(worker, num_groups);
      EdgeId filled = 0;
      for (NodeId group = first; group < end; ++group) {
        for (const NodeId i : members.positions(group)) {
          if (i % 256 == 0) ctx.checkpoint();
          fine.prefetch_ahead(members.nodes(), i);
          tally.add(fine, members.nodes()[i],
                    [groups = group_of.data()](NodeId u) { return groups[u]; });
        }
        begin_[group] = filled;
        tally.drain([&](NodeId other, W weight) {
          draft.targets[filled] = other;
          draft.weights[filled] = weight;
          filled += other != group;
        });
        end_[group] = filled;
      }
      const EdgeId start = claimed.fetch_add(filled);
      std::copy_n(draft.targets.begin(), filled, targets_.begin() + start);
      std::copy_n(draft.weights.begin(), filled, weights_.begin() + start);
      for (NodeId group = first; group < end; ++group) {
        begin_[group] += start;
        end_[group] += start;
      }
    });
    ties_ = {num_groups, claimed, {begin_.data(), end_.data(), targets_.data(), weights_.data()}};
  }

  const Ties<W>& ties() const { return ties_; }

 private:
  // A task's rows: all but the last hold fewer than kGrain arcs together.
  struct Draft {
    explicit Draft(NodeId num_groups) : targets(kGrain + num_groups), weights(targets.size()) {}
    Buffer<NodeId> targets;
    Buffer<W> weights;
  };

  Buffer<EdgeId> begin_;
  Buffer<EdgeId> end_;
  Buffer<NodeId> targets_;
  Buffer<W> weights_;
  Ties<W> ties_{0, 0, {}};
};

}  // namespace tiekit::community
