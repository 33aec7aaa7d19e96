// Sets of nodes, for methods that must not spend time on the whole graph.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/types.hpp"

namespace tiekit::community {

// Numbers the nodes that a local method meets, in a hash table that grows with them.
class LocalIds {
 public:
  // kNoNode for a node that was never added.
  NodeId find(NodeId v) const { return slots_[slot_of(v)].id; }
  std::span<const NodeId> nodes() const { return nodes_; }

  NodeId add(NodeId v) {
    Slot& slot = slots_[slot_of(v)];
    if (slot.id != kNoNode) return slot.id;
    const auto id = static_cast<NodeId>(nodes_.size());
    slot = {v, id};
    nodes_.push_back(v);
    if (4 * nodes_.size() > slots_.size()) {
      slots_.assign(std::size_t{1} << (bits_ += 2), {});
      for (NodeId i = 0; i <= id; ++i) slots_[slot_of(nodes_[i])] = {nodes_[i], i};
    }
    return id;
  }

 private:
  struct Slot {
    NodeId node = kNoNode;
    NodeId id = kNoNode;
  };

  std::size_t slot_of(NodeId v) const {
    std::size_t at = (v * 0x9e3779b97f4a7c15) >> (64 - bits_);
    while (slots_[at].node != v && slots_[at].id != kNoNode) at = (at + 1) & (slots_.size() - 1);
    return at;
  }

  int bits_ = 8;
  std::vector<Slot> slots_{std::size_t{1} << bits_};
  std::vector<NodeId> nodes_;
};

// For up to `most` of n nodes: one bit a node, unless clearing those would cost more than hashing.
class NodeSet {
 public:
  NodeSet(NodeId n, std::size_t most) : bits_(most * 4096 < static_cast<std::size_t>(n) ? 0 : n) {
    if (bits_.empty()) ids_.emplace();
  }

  bool contains(NodeId v) const { return ids_ ? ids_->find(v) != kNoNode : bits_[v]; }

  void add(NodeId v) {
    if (ids_) {
      ids_->add(v);
    } else {
      bits_[v] = true;
    }
  }

 private:
  std::vector<bool> bits_;
  std::optional<LocalIds> ids_;
};

}  // namespace tiekit::community
