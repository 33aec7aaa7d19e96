// A graph without its isolates, for methods whose every round would otherwise pass them. They are
// most of the nodes in a short period of a long log.
#pragma once

#include <optional>
#include <span>

#include "core/csr.hpp"

namespace tiekit {

class TiedPart {
 public:
  // None unless most nodes are isolates.
  static std::optional<TiedPart> if_small(const Csr& g, Context& ctx);

  const Csr& graph() const { return graph_; }
  // Node i of graph() is nodes()[i] of the whole. They rise.
  std::span<const NodeId> nodes() const { return nodes_; }

  // From groups of graph() to groups of the whole, with each isolate alone, numbered in order of
  // their first nodes.
  Buffer<NodeId> with_isolates(std::span<const NodeId> group_of) const;

 private:
  Csr graph_;
  Buffer<NodeId> nodes_;
  NodeId whole_size_ = 0;
};

}  // namespace tiekit
