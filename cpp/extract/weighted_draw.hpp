// Drawing an index from weights that change at every draw, by vector and without branches.
#pragma once

#include <array>
#include <utility>

#include "core/lanes.hpp"
#include "core/random.hpp"
#include "core/types.hpp"

namespace tiekit {

// Weights are dealt into this many lanes at every vector level, so that all give the same bits.
inline constexpr EdgeId kWeightLanes = 8;
using LaneSums = std::array<double, kWeightLanes>;

inline EdgeId whole_lanes(NodeId count) { return ceil_div(count, kWeightLanes) * kWeightLanes; }

TIEKIT_INLINE inline double total_of(const LaneSums& s) {
  return ((s[0] + s[4]) + (s[2] + s[6])) + ((s[1] + s[5]) + (s[3] + s[7]));
}

// One register of doubles. GCC's own vectoriser halves its registers in a loop that reads counts.
template <SimdLevel kLevel>
struct Pack {
  static constexpr int kWidth = detail::Register<kLevel>::kWidth;
  using Vector = typename detail::Register<kLevel>::Doubles;
  Vector lanes;

  template <class Number>
  TIEKIT_INLINE void load(const Number* from) {
    [&]<int... kLane>(std::integer_sequence<int, kLane...>) TIEKIT_INLINE {
      lanes = Vector{static_cast<double>(from[kLane])...};
    }(std::make_integer_sequence<int, kWidth>{});
  }
  TIEKIT_INLINE void store(double* to) const {
    for (int lane = 0; lane < kWidth; ++lane) to[lane] = lanes[lane];
  }
};

// Adds weigh(first, pack)'s weights for [0, width) to `sums`, and calls keep(first, sums so far).
template <SimdLevel kLevel, class Weigh, class Keep>
TIEKIT_INLINE inline void add_in_lanes(LaneSums& sums, EdgeId width, Weigh weigh, Keep keep) {
  for (int lane = 0; lane < kWeightLanes; lane += Pack<kLevel>::kWidth) {
    Pack<kLevel> sum;
    sum.load(&sums[lane]);
    for (EdgeId first = lane; first < width; first += kWeightLanes) {
      Pack<kLevel> weights;
      weigh(first, weights);
      sum.lanes += weights.lanes;
      keep(first, sum);
    }
    sum.store(&sums[lane]);
  }
}

class WeightedDraw {
 public:
  void reserve(EdgeId size) { running_.resize(size); }

  TIEKIT_INLINE void clear() {
    size_ = 0;
    sums_.fill(0);
  }

  // Appends `width` weights, which weigh(first, pack) gives a pack at a time.
  template <SimdLevel kLevel, class Weigh>
  TIEKIT_INLINE void append(EdgeId width, Weigh weigh) {
    double* const running = running_.data() + size_;
    add_in_lanes<kLevel>(sums_, width, weigh,
                         [=](EdgeId first, const Pack<kLevel>& sum)
                             TIEKIT_INLINE { sum.store(running + first); });
    size_ += width;
  }
  double total() const { return total_of(sums_); }

  // A draw takes these two steps. Apart, those of several draws overlap in the processor.
  TIEKIT_INLINE void aim(Random& random) {
    double sum = 0;
    for (EdgeId lane = 0; lane < kWeightLanes; ++lane) {
      before_[lane] = sum;
      sum += sums_[lane];
    }
    point_ = random.uniform() * sum;
  }
  // Lane after lane the sums rise, so the number that the point passes tells where it lies.
  TIEKIT_INLINE EdgeId hit() const {
    LaneSums passed{};
    for (EdgeId first = 0; first < size_; first += kWeightLanes) {
#pragma GCC unroll 1
      for (EdgeId lane = 0; lane < kWeightLanes; ++lane) {
        passed[lane] += before_[lane] + running_[first + lane] <= point_ ? 1.0 : 0.0;
      }
    }
    const auto count = static_cast<EdgeId>(total_of(passed));
    const EdgeId depth = size_ / kWeightLanes;
    return count % depth * kWeightLanes + count / depth;
  }
  TIEKIT_INLINE EdgeId draw(Random& random) {
    aim(random);
    return hit();
  }

 private:
  alignas(64) LaneSums sums_{};
  LaneSums before_{};
  double point_ = 0;
  EdgeId size_ = 0;
  Buffer<double> running_;
};

}  // namespace tiekit
