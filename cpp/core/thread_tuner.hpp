// Threads can slow an iteration down: between distant cores, passing a vector around may cost more
// than the arithmetic on it. Since the bits do not depend on the thread count, a ThreadTuner times
// a few rounds each way and keeps the faster.
#pragma once

#include <chrono>
#include <utility>

#include "core/parallel.hpp"

namespace tiekit {

class ThreadTuner {
 public:
  explicit ThreadTuner(Context& ctx)
      : ctx_(ctx), threads_(detail::inside_threaded_loop() ? 1 : ctx.threads()) {}
  ThreadTuner(const ThreadTuner&) = delete;
  ThreadTuner& operator=(const ThreadTuner&) = delete;
  ~ThreadTuner() {
    if (threads_ > 1) use(threads_);
  }

  // Call at the start of each round; rounds should do equal work.
  void tick() {
    if (threads_ == 1) return;
    const auto now = std::chrono::steady_clock::now();
    const auto took = now - std::exchange(last_, now);
    // The first round each way only moves the data between caches.
    switch (rounds_++ % kRoundsPerTrial) {
      case 0:
        return use(threads_);
      case 2:
        threaded_ = took;
        return use(took < kClearlyWorthThreads ? 1 : threads_);
      case 4:
        return use(took < threaded_ ? ctx_.threads() : threads_);
      default:
        return;
    }
  }

 private:
  static constexpr int kRoundsPerTrial = 128;
  static constexpr std::chrono::milliseconds kClearlyWorthThreads{1};

  void use(int threads) { ctx_.set_threads(threads); }

  Context& ctx_;
  int threads_;  // 1 inside a threaded loop, whose Context is shared.
  std::int64_t rounds_ = 0;
  std::chrono::steady_clock::time_point last_;
  std::chrono::steady_clock::duration threaded_{};
};

}  // namespace tiekit
