// What one call carries through its kernels: a thread count, cancellation and progress.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <thread>

namespace tiekit {

// Unwinds the other workers once one has thrown. It never leaves the scheduler.
struct Cancelled {};

class Context {
 public:
  // Called about 20 times a second on the creating thread, with the share of the work done.
  // It cancels the call by throwing.
  using Poll = std::function<void(double)>;

  explicit Context(int threads = 1, Poll poll = nullptr);

  int threads() const { return threads_; }

  // Throws once the call is cancelled. Costs a few nanoseconds, on any thread. The scheduler calls
  // it between tasks; a loop that can run for 50 ms must call it itself.
  void checkpoint();

  // Starts counting progress towards `total` units.
  void expect(std::int64_t total) {
    done_.store(0, std::memory_order_relaxed);
    total_.store(total, std::memory_order_relaxed);
  }
  void advance(std::int64_t units = 1) { done_.fetch_add(units, std::memory_order_relaxed); }

  // For the scheduler.
  void set_threads(int threads) { threads_ = threads; }
  void set_cancelled(bool cancelled) { cancelled_.store(cancelled, std::memory_order_relaxed); }

 private:
  int threads_;
  Poll poll_;
  std::thread::id owner_ = std::this_thread::get_id();
  std::atomic<bool> cancelled_{false};
  std::int64_t next_poll_ms_;
  alignas(64) std::atomic<std::int64_t> done_{0};
  std::atomic<std::int64_t> total_{0};
};

}  // namespace tiekit
