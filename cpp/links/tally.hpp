// Counting scores between cut points: all that ranking metrics need to know of the non-links.
#pragma once

#include <algorithm>
#include <span>

#include "core/parallel.hpp"

namespace tiekit {

// Bin i counts the scores that are at or above exactly i of the rising cuts.
class ScoreTally {
 public:
  explicit ScoreTally(std::span<const double> cuts) : cuts_(cuts), counts_(cuts.size() + 1, 0) {}

  void add(double score) {
    if (score != last_) {
      last_ = score;
      bin_ = std::ranges::upper_bound(cuts_, score) - cuts_.begin();
    }
    ++counts_[bin_];
  }

  static Buffer<std::int64_t> total(PerWorker<ScoreTally>& parts, std::span<const double> cuts) {
    Buffer<std::int64_t> counts(cuts.size() + 1, 0);
    parts.for_each([&](const ScoreTally& part) {
      for (std::size_t i = 0; i < counts.size(); ++i) counts[i] += part.counts_[i];
    });
    return counts;
  }

 private:
  std::span<const double> cuts_;
  Buffer<std::int64_t> counts_;
  double last_ = kNaN;
  std::int64_t bin_ = 0;
};

}  // namespace tiekit
