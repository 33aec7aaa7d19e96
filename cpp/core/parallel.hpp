// The one scheduler. Threads claim tasks from a counter, and the caller works too, so it never
// waits for a thread that has claimed nothing. Task boundaries depend on the work alone: whatever
// is combined in task order has the same bits at any thread count.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/context.hpp"
#include "core/types.hpp"

namespace tiekit {

// Items a task should hold when each costs about a nanosecond.
inline constexpr std::int64_t kGrain = 1 << 15;

namespace detail {
using TaskFunction = void (*)(void* body, std::int64_t task, int worker);
void run_tasks(Context& ctx, std::int64_t count, TaskFunction function, void* body);
bool inside_threaded_loop();
// 0 on a calling thread, and a lasting number from 1 on each of the pool's.
int thread_number();
}  // namespace detail

// Runs body(task, worker) for each task in [0, count); worker < ctx.threads() names the thread, for
// scratch memory. The first exception stops the rest and is rethrown. A single task runs inline, as
// worker 0, and so does a loop nested in a threaded one.
template <class Body>
void parallel_tasks(Context& ctx, std::int64_t count, Body body) {
  const auto call = [](void* erased, std::int64_t task, int worker) {
    (*static_cast<Body*>(erased))(task, worker);
  };
  detail::run_tasks(ctx, count, call, &body);
}

// Runs body(begin, end, worker) over [0, count) in ranges of `grain` items.
template <class Index, class Body>
void parallel_ranges(Context& ctx, Index count, std::int64_t grain, Body body) {
  const auto total = static_cast<std::int64_t>(count);
  parallel_tasks(ctx, ceil_div(total, grain), [&](std::int64_t task, int worker) {
    body(static_cast<Index>(task * grain), static_cast<Index>(std::min(total, (task + 1) * grain)),
         worker);
  });
}

// Runs body(i) for each i in [0, count), for light bodies.
template <class Index, class Body>
void parallel_for(Context& ctx, Index count, Body body) {
  parallel_ranges(ctx, count, kGrain, [&](Index begin, Index end, int /*worker*/) {
    for (Index i = begin; i < end; ++i) body(i);
  });
}

// Adds up part(task) in task order, with the result type's +=.
template <class Part>
auto parallel_sum(Context& ctx, std::int64_t count, Part part) {
  using Sum = std::invoke_result_t<Part, std::int64_t>;
  std::vector<Sum> parts(count);
  parallel_tasks(ctx, count, [&](std::int64_t task, int /*worker*/) { parts[task] = part(task); });
  Sum total{};
  for (const Sum& value : parts) total += value;
  return total;
}

// Scratch memory for each worker, made when the worker first asks for it.
template <class T>
class PerWorker {
 public:
  explicit PerWorker(const Context& ctx) : slots_(ctx.threads()) {}

  // The arguments go to T's constructor.
  template <class... Args>
  T& get(int worker, Args&&... args) {
    std::optional<T>& slot = slots_[worker].value;
    return slot ? *slot : slot.emplace(std::forward<Args>(args)...);
  }

  // Which worker did what is chance: merge only what is free of order (integers, ExactSum, max).
  template <class Visit>
  void for_each(Visit visit) {
    for (Slot& slot : slots_) {
      if (slot.value) visit(*slot.value);
    }
  }

 private:
  struct alignas(128) Slot {
    std::optional<T> value;
  };
  std::vector<Slot> slots_;
};

}  // namespace tiekit
