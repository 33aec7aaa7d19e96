// Takes nodes highest score first, and the first node of a tie, while their scores fall. A stale
// key is an upper bound, so it is corrected only when it reaches the top.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/types.hpp"

namespace tiekit {

class FallingScores {
 public:
  // The caller lowers `scores` in place.
  explicit FallingScores(std::span<const std::int64_t> scores) : scores_(scores) {
    heap_.reserve(scores.size());
    for (NodeId v = 0; v < std::ssize(scores); ++v) heap_.emplace_back(scores[v], -v);
    std::ranges::make_heap(heap_);
  }

  // Some node is left.
  NodeId pop() {
    while (true) {
      std::ranges::pop_heap(heap_);
      const NodeId v = -heap_.back().second;
      if (std::exchange(heap_.back().first, scores_[v]) == scores_[v]) {
        heap_.pop_back();
        return v;
      }
      std::ranges::push_heap(heap_);
    }
  }

 private:
  std::span<const std::int64_t> scores_;
  std::vector<std::pair<std::int64_t, NodeId>> heap_;
};

}  // namespace tiekit
