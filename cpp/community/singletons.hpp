#pragma once

#include <numeric>

#include "core/types.hpp"

namespace tiekit::community {

// Each node in a group of its own.
inline Buffer<NodeId> singletons(NodeId count) {
  Buffer<NodeId> groups(count);
  std::iota(groups.begin(), groups.end(), 0);
  return groups;
}

}  // namespace tiekit::community
