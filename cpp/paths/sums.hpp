// What one source's distances add up to, over the other nodes within a limit.
#pragma once

#include <algorithm>

#include "core/types.hpp"

namespace tiekit {

struct SourceSums {
  double limit = kInfinity;
  NodeId reached = 0;
  double total = 0;
  double reciprocal = 0;
  double farthest = 0;

  // Returns whether a hop farther is within the limit too.
  bool add(double distance, NodeId count) {
    if (distance > limit) return false;
    reached += count;
    total += distance * count;
    reciprocal += distance > 0 ? count / distance : 0;
    farthest = std::max(farthest, distance);
    return distance + 1 <= limit;
  }
};

}  // namespace tiekit
