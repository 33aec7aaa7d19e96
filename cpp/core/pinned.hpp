// For passes that are repeated over the same arrays. Each thread starts on the same stretch of
// tasks every time, so its data stays in its own cache; once done, it helps with the other
// stretches.
#pragma once

#include <atomic>

#include "core/parallel.hpp"

namespace tiekit {

// Runs body(task) for each task in [0, count). If the work is shared, each thread first runs
// warm_up.
template <class Body, class WarmUp = void (*)()>
void pinned_tasks(Context& ctx, std::int64_t count, Body body, WarmUp warm_up = [] {}) {
  struct alignas(128) Stretch {
    std::atomic<std::int64_t> claimed{0};
  };
  const std::int64_t parts = std::min<std::int64_t>(ctx.threads(), count);
  if (parts <= 1) return parallel_tasks(ctx, count, [&](std::int64_t task, int) { body(task); });
  std::vector<Stretch> stretches(parts);
  parallel_tasks(ctx, parts, [&](std::int64_t /*seat*/, int /*worker*/) {
    warm_up();
    const std::int64_t home = detail::thread_number();
    for (std::int64_t turn = 0; turn < parts; ++turn) {
      const std::int64_t part = (home + turn) % parts;
      const std::int64_t first = count * part / parts;
      const std::int64_t size = count * (part + 1) / parts - first;
      std::atomic<std::int64_t>& claimed = stretches[part].claimed;
      while (claimed.load(std::memory_order_relaxed) < size) {
        ctx.checkpoint();
        if (const std::int64_t next = claimed++; next < size) body(first + next);
      }
    }
  });
}

// As parallel_sum.
template <class Part, class WarmUp = void (*)()>
auto pinned_sum(Context& ctx, std::int64_t count, Part part, WarmUp warm_up = [] {}) {
  using Sum = std::invoke_result_t<Part, std::int64_t>;
  std::vector<Sum> parts(count);
  pinned_tasks(ctx, count, [&](std::int64_t task) { parts[task] = part(task); }, warm_up);
  Sum total{};
  for (const Sum& value : parts) total += value;
  return total;
}

}  // namespace tiekit
