// The largest of some keys that rise and fall. Each entry of a level is the largest of eight on the
// level below. Unlike a heap it moves nothing, and most changes stop a level or two up.
#pragma once

#include <algorithm>
#include <vector>

#include "core/types.hpp"

namespace tiekit::community {

class MaxTree {
 public:
  // All keys start at minus infinity.
  explicit MaxTree(std::int64_t count) {
    do {
      count = std::max<std::int64_t>(ceil_div(count, kArity), 1);
      starts_.push_back(std::ssize(keys_));
      keys_.resize(keys_.size() + count * kArity, -kInfinity);
    } while (count > 1);
    starts_.push_back(std::ssize(keys_));
    keys_.push_back(-kInfinity);
  }

  double largest() const { return keys_.back(); }

  // An item that has the largest key. The bits of `draw` choose among those that do.
  NodeId top(std::uint64_t draw) const {
    std::int64_t at = 0;
    for (auto level = std::ssize(starts_) - 2; level >= 0; --level, draw /= kArity) {
      const double* const block = &keys_[starts_[level] + at * kArity];
      const auto flip = static_cast<int>(draw % kArity);
      int first = kArity - 1;
      for (int i = kArity - 2; i >= 0; --i) first = block[i ^ flip] >= largest() ? i : first;
      at = at * kArity + (first ^ flip);
    }
    return static_cast<NodeId>(at);
  }

  // A lower key is ignored.
  void raise(std::int64_t at, double key) {
    for (const std::int64_t start : starts_) {
      if (keys_[start + at] >= key) break;
      keys_[start + at] = key;
      at /= kArity;
    }
  }

  void set(std::int64_t at, double key) {
    for (const std::int64_t start : starts_) {
      if (std::exchange(keys_[start + at], key) == key || start == starts_.back()) break;
      at /= kArity;
      const double* const k = &keys_[start + at * kArity];
      key = larger(larger(larger(k[0], k[1]), larger(k[2], k[3])),
                   larger(larger(k[4], k[5]), larger(k[6], k[7])));
    }
  }

 private:
  static constexpr int kArity = 8;

  // By value, which compilers turn into one instruction.
  static double larger(double a, double b) { return a > b ? a : b; }

  Buffer<double> keys_;
  std::vector<std::int64_t> starts_;
};

}  // namespace tiekit::community
