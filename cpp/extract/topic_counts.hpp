// The counts that a topic model's chain keeps.
#pragma once

#include <algorithm>

#include "core/filled.hpp"
#include "extract/weighted_draw.hpp"

namespace tiekit {

// Counts by row and column, with rows padded to whole lanes.
class CountTable {
 public:
  CountTable(EdgeId rows, NodeId columns, Context& ctx)
      : width_(whole_lanes(columns)), counts_(filled<NodeId>(rows * width_, 0, ctx)) {}
  NodeId* operator[](EdgeId row) { return counts_.data() + row * width_; }
  // The start of a long row is enough to set the processor going.
  TIEKIT_INLINE void prefetch(EdgeId row) const {
    const NodeId* const counts = counts_.data() + row * width_;
    for (const EdgeId at : {0, 16, 32, 48}) __builtin_prefetch(counts + (at < width_ ? at : 0));
  }

 private:
  EdgeId width_;
  Buffer<NodeId> counts_;
};

// The tokens in each class, as the denominator of the class's distribution.
class ClassTotals {
 public:
  ClassTotals(NodeId classes, double prior_mass)
      : prior_mass_(prior_mass), counts_(classes, 0), inverse_(whole_lanes(classes), 0.0) {
    std::fill_n(inverse_.begin(), classes, 1 / prior_mass);
  }
  void add(NodeId at, NodeId change) { inverse_[at] = 1 / ((counts_[at] += change) + prior_mass_); }
  // Zero in the padding, which so is never drawn.
  const double* inverse() const { return inverse_.data(); }

 private:
  double prior_mass_;
  Buffer<NodeId> counts_;
  Buffer<double> inverse_;
};

}  // namespace tiekit
