// Running a range of numbered trials, whose costs are not known beforehand.
#pragma once

#include "core/parallel.hpp"

namespace tiekit {

// Runs body(trial, worker) for each trial in [first, last), and counts each as a unit of progress.
template <class Body>
void parallel_trials(Context& ctx, std::int64_t first, std::int64_t last, Body body) {
  const std::int64_t grain = std::clamp<std::int64_t>((last - first) / 64, 1, 256);
  parallel_ranges(ctx, last - first, grain, [&](std::int64_t begin, std::int64_t end, int worker) {
    for (std::int64_t i = begin; i < end; ++i) {
      ctx.checkpoint();
      body(first + i, worker);
    }
    ctx.advance(end - begin);
  });
}

// For a loop whose steps are too short to check for cancellation at each.
class Pacer {
 public:
  void spend(std::int64_t steps, Context& ctx) {
    left_ -= steps;
    if (left_ > 0) return;
    left_ = kGrain;
    ctx.checkpoint();
  }

 private:
  std::int64_t left_ = kGrain;
};

}  // namespace tiekit
