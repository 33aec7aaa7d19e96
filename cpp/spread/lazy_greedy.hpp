// The queue of CELF (Leskovec et al., KDD 2007). Gains only fall, so a stale one is an upper bound
// and is measured again only when it comes to the top. Ties go to the smallest node.
#pragma once

#include <algorithm>
#include <span>

#include "core/types.hpp"

namespace tiekit {

class LazyGreedy {
 public:
  struct Entry {
    std::int64_t gain;
    NodeId node;
    bool operator<(const Entry& other) const {
      return gain != other.gain ? gain < other.gain : node > other.node;
    }
  };

  explicit LazyGreedy(std::span<const std::int64_t> gains) : heap_(gains.size()) {
    for (NodeId v = 0; v < std::ssize(gains); ++v) heap_[v] = {gains[v], v};
    std::make_heap(heap_.begin(), heap_.end());
  }

  bool empty() const { return heap_.empty(); }

  // Removes the node whose present gain, gain_of(node), is the largest.
  template <class GainOf>
  Entry take(GainOf gain_of) {
    while (true) {
      std::pop_heap(heap_.begin(), heap_.end());
      Entry top = heap_.back();
      heap_.pop_back();
      top.gain = gain_of(top.node);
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
