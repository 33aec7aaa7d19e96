// A 4-ary min-heap of nodes whose keys can fall. Equal keys leave in an order fixed by the calls.
#pragma once

#include <span>

#include "core/types.hpp"

namespace tiekit {

class NodeHeap {
 public:
  explicit NodeHeap(NodeId num_nodes)
      : keys_(num_nodes + kArity + 1, kInfinity), nodes_(num_nodes + 1), slot_(num_nodes, kOut) {}

  bool empty() const { return size_ == 0; }
  std::span<const NodeId> waiting() const { return {nodes_.data(), nodes_.data() + size_}; }
  // Infinite when the heap is empty.
  double least_key() const { return keys_[0]; }

  // Inserts v, or lowers its key; a higher key is ignored.
  void offer(NodeId v, double key) {
    std::int64_t at = slot_[v];
    if (at == kOut) {
      at = size_++;
    } else if (key >= keys_[at]) {
      return;
    }
    rise(at, v, key);
  }

  NodeId pop() {
    const NodeId top = nodes_[0];
    slot_[top] = kOut;
    const double key = std::exchange(keys_[--size_], kInfinity);
    if (size_ == 0) return top;
    // The last entry belongs near the bottom, so sink the hole all the way without comparing to it.
    std::int64_t hole = 0;
    for (std::int64_t first = 1; first < size_; first = hole * kArity + 1) {
      const double* const k = &keys_[first];
      const std::int64_t left = k[1] < k[0];
      const std::int64_t right = 2 + (k[3] < k[2]);
      const std::int64_t child = first + left + (right - left) * (k[right] < k[left]);
      place(hole, nodes_[child], keys_[child]);
      hole = child;
    }
    rise(hole, nodes_[size_], key);
    return top;
  }

  void clear() {
    for (; size_ > 0; --size_) {
      slot_[nodes_[size_ - 1]] = kOut;
      keys_[size_ - 1] = kInfinity;
    }
  }

 private:
  static constexpr std::int64_t kArity = 4;
  static constexpr NodeId kOut = -1;

  void place(std::int64_t at, NodeId v, double key) {
    keys_[at] = key;
    nodes_[at] = v;
    slot_[v] = static_cast<NodeId>(at);
  }

  void rise(std::int64_t at, NodeId v, double key) {
    while (at > 0) {
      const std::int64_t parent = (at - 1) / kArity;
      if (keys_[parent] <= key) break;
      place(at, nodes_[parent], keys_[parent]);
      at = parent;
    }
    place(at, v, key);
  }

  Buffer<double> keys_;  // Infinite past the end, so that every entry has four children.
  Buffer<NodeId> nodes_;
  Buffer<NodeId> slot_;
  std::int64_t size_ = 0;
};

}  // namespace tiekit
