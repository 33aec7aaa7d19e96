// Takes nodes highest score first, and the first node of a tie, while their scores fall. A stale
// score is an upper bound, so it is measured again only when it comes to the top.
#pragma once

#include <algorithm>
#include <span>

#include "core/parallel.hpp"

namespace tiekit {

class FallingScores {
 public:
  struct Entry {
    std::int64_t score;
    NodeId node;
    bool operator<(const Entry& other) const {
      return score != other.score ? score < other.score : node > other.node;
    }
  };

  FallingScores(std::span<const std::int64_t> scores, Context& ctx) {
    heap_.reserve(scores.size());
    for (NodeId v = 0; v < std::ssize(scores); ++v) {
      if (v % kGrain == 0) ctx.checkpoint();
      put_back({scores[v], v});
    }
  }

  bool empty() const { return heap_.empty(); }

  // Removes the node whose present score, score_of(node), is the highest.
  template <class ScoreOf>
  Entry take(ScoreOf score_of) {
    while (true) {
      std::pop_heap(heap_.begin(), heap_.end());
      Entry top = heap_.back();
      heap_.pop_back();
      top.score = score_of(top.node);
      if (heap_.empty() || heap_.front() < top) return top;
      put_back(top);
    }
  }

  void put_back(Entry entry) {
    heap_.push_back(entry);
    std::push_heap(heap_.begin(), heap_.end());
  }

 private:
  Buffer<Entry> heap_;
};

}  // namespace tiekit
