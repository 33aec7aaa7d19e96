// What the generators share: weighted draws, and gathering the pairs that tasks emit.
#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "core/trials.hpp"

namespace tiekit {

// Draws an index with probability proportional to its weight, in O(1) (Walker's alias method).
class AliasTable {
 public:
  AliasTable(std::vector<double> weights, Context& ctx) : cells_(weights.size()) {
    const double mean = std::accumulate(weights.begin(), weights.end(), 0.0) / std::ssize(weights);
    const auto heaviest = static_cast<NodeId>(std::ranges::max_element(weights) - weights.begin());
    Buffer<NodeId> light;
    Buffer<NodeId> heavy;
    Pacer pacer;
    for (NodeId i = 0; i < std::ssize(weights); ++i, pacer.spend(1, ctx)) {
      // A cell that rounding leaves unpaired keeps itself, unless it can never be drawn.
      cells_[i] = {0, weights[i] > 0 ? i : heaviest};
      (weights[i] < mean ? light : heavy).push_back(i);
    }
    while (!light.empty() && !heavy.empty()) {
      pacer.spend(1, ctx);
      const NodeId filled = light.back();
      const NodeId donor = heavy.back();
      light.pop_back();
      cells_[filled] = {weights[filled] / mean, donor};
      weights[donor] -= mean - weights[filled];
      if (weights[donor] < mean) {
        heavy.pop_back();
        light.push_back(donor);
      }
    }
  }

  NodeId draw(Random& random) const {
    const NodeId at = random.below(static_cast<NodeId>(cells_.size()));
    const Cell cell = cells_[at];
    // Arithmetic, because a branch here would be a coin toss.
    return cell.alias + (random.uniform() < cell.keep) * (at - cell.alias);
  }

 private:
  struct Cell {
    double keep;
    NodeId alias;
  };
  Buffer<Cell> cells_;
};

// Joins what emit(task, pairs) appends, in task order.
template <class Emit>
Buffer<NodePair> gather_pairs(Context& ctx, std::int64_t tasks, Emit emit) {
  std::vector<std::vector<NodePair>> parts(tasks);
  PerWorker<std::vector<NodePair>> scratch(ctx);
  ctx.expect(tasks);
  parallel_tasks(ctx, tasks, [&](std::int64_t task, int worker) {
    std::vector<NodePair>& pairs = scratch.get(worker);
    pairs.clear();
    emit(task, pairs);
    parts[task] = pairs;
    ctx.advance();
  });
  std::vector<EdgeId> starts{0};
  for (const auto& part : parts) starts.push_back(starts.back() + std::ssize(part));
  Buffer<NodePair> joined(starts.back());
  parallel_tasks(ctx, tasks, [&](std::int64_t task, int /*worker*/) {
    std::ranges::copy(parts[task], joined.begin() + starts[task]);
  });
  return joined;
}

}  // namespace tiekit
