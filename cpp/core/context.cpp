#include "core/context.hpp"

#include <algorithm>
#include <ctime>
#include <utility>

namespace tiekit {
namespace {

constexpr std::int64_t kPollEveryMs = 40;

std::int64_t now_ms() {
  timespec now{};
#ifdef CLOCK_MONOTONIC_COARSE
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
#else
  clock_gettime(CLOCK_MONOTONIC, &now);
#endif
  return now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
}

}  // namespace

Context::Context(int threads, Poll poll)
    : threads_(std::max(threads, 1)),
      poll_(std::move(poll)),
      next_poll_ms_(now_ms() + kPollEveryMs) {}

void Context::checkpoint() {
  // NOLINTNEXTLINE(bugprone-std-exception-baseclass): no handler of errors should catch it.
  if (cancelled_.load(std::memory_order_relaxed)) throw Cancelled{};
  if (!poll_ || std::this_thread::get_id() != owner_ || now_ms() < next_poll_ms_) return;
  const auto total = static_cast<double>(total_.load(std::memory_order_relaxed));
  const auto done = static_cast<double>(done_.load(std::memory_order_relaxed));
  poll_(total > 0 ? std::min(done / total, 1.0) : 0.0);
  next_poll_ms_ = now_ms() + kPollEveryMs;
}

}  // namespace tiekit
