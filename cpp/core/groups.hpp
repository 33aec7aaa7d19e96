// Group numbers in their one public form.
#pragma once

#include <span>

#include "core/types.hpp"

namespace tiekit {

// Renames groups, given as numbers below the node count, to 0, 1, ... in order of their first
// nodes. Returns how many there are.
inline NodeId renumber_groups(std::span<NodeId> membership) {
  Buffer<NodeId> renamed(membership.size(), kNoNode);
  NodeId count = 0;
  for (NodeId& group : membership) {
    if (renamed[group] == kNoNode) renamed[group] = count++;
    group = renamed[group];
  }
  return count;
}

}  // namespace tiekit
