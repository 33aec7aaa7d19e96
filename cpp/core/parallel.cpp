#include "core/parallel.hpp"

#include <pthread.h>

#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>

namespace tiekit::detail {
namespace {

using namespace std::chrono_literals;

thread_local bool inside_job = false;
thread_local int own_number = 0;

// Bridges the gap between two sweeps of an iteration, which is shorter than a sleep and a wake-up.
// Yielding leaves the core to any thread that has real work.
template <class Ready>
bool spin_until(Ready ready) {
  const auto deadline = std::chrono::steady_clock::now() + 150us;
  while (!ready()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::yield();
  }
  return true;
}

struct Job {
  Context& ctx;
  std::int64_t count;
  TaskFunction function;
  void* body;
  int seats;
  int joined = 0;  // Guarded by the pool's mutex.
  std::atomic<int> working{0};
  std::atomic<bool> failed{false};
  std::exception_ptr error = nullptr;
  std::atomic<std::int64_t> next{0};

  template <class Action>
  void guarded(Action action) noexcept {
    try {
      action();
    } catch (...) {
      // Cancelled is thrown only after this flag is set, so the first error is the real one.
      if (!failed.exchange(true)) error = std::current_exception();
      ctx.set_cancelled(true);
    }
  }

  void work(int worker) noexcept {
    inside_job = true;
    guarded([&] {
      for (std::int64_t task = next++; task < count; task = next++) {
        ctx.checkpoint();
        function(body, task, worker);
      }
    });
    inside_job = false;
  }
};

class Pool {
 public:
  void run(Job& job) {
    post(job);
    job.work(0);
    {
      const std::scoped_lock lock(mutex_);
      std::erase(jobs_, &job);
    }
    const auto finished = [&] { return job.working.load() == 0; };
    if (spin_until(finished)) return;
    std::unique_lock lock(mutex_);
    while (!job_done_.wait_for(lock, 10ms, finished)) {
      lock.unlock();
      job.guarded([&] { job.ctx.checkpoint(); });
      lock.lock();
    }
  }

 private:
  void post(Job& job) {
    {
      const std::scoped_lock lock(mutex_);
      try {
        for (; workers_ < job.seats; ++workers_) {
          std::thread([this, number = workers_ + 1] { serve(number); }).detach();
        }
      } catch (const std::system_error&) {
        job.seats = workers_;  // The process may start no more threads: use those it has.
      }
      jobs_.push_back(&job);
    }
    ++posted_;
    for (int seat = 0; seat < job.seats; ++seat) job_posted_.notify_one();
  }

  Job* open_job() const {
    const auto found = std::ranges::find_if(
        jobs_, [](const Job* job) { return job->joined < job->seats && job->next < job->count; });
    return found == jobs_.end() ? nullptr : *found;
  }

  [[noreturn]] void serve(int number) {
    own_number = number;
    std::unique_lock lock(mutex_);
    while (true) {
      if (Job* job = open_job()) {
        const int worker = ++job->joined;
        ++job->working;
        lock.unlock();
        job->work(worker);
        relock(lock);
        if (--job->working == 0) job_done_.notify_all();
        continue;
      }
      const std::uint64_t seen = posted_;
      lock.unlock();
      const bool posted = spin_until([&] { return posted_ != seen; });
      relock(lock);
      if (!posted && open_job() == nullptr) job_posted_.wait(lock);
    }
  }

  // All workers come for the lock at once, and blocking on it would put them to sleep.
  static void relock(std::unique_lock<std::mutex>& lock) {
    if (!spin_until([&] { return lock.try_lock(); })) lock.lock();
  }

  std::mutex mutex_;
  std::condition_variable job_posted_;
  std::condition_variable job_done_;
  std::vector<Job*> jobs_;
  std::atomic<std::uint64_t> posted_{0};
  int workers_ = 0;
};

// Never destroyed: its threads outlive main. A forked child has none of them, so it starts afresh.
Pool* pool = nullptr;

void start_pool() { pool = new Pool; }

}  // namespace

bool inside_threaded_loop() { return inside_job; }

int thread_number() { return own_number; }

void run_tasks(Context& ctx, std::int64_t count, TaskFunction function, void* body) {
  if (count <= 1 || ctx.threads() == 1 || inside_job) {
    for (std::int64_t task = 0; task < count; ++task) {
      ctx.checkpoint();
      function(body, task, 0);
    }
    return;
  }
  [[maybe_unused]] static const int started = [] {
    start_pool();
    return pthread_atfork(nullptr, nullptr, start_pool);
  }();
  const int seats = static_cast<int>(std::min<std::int64_t>(ctx.threads(), count)) - 1;
  Job job{.ctx = ctx, .count = count, .function = function, .body = body, .seats = seats};
  pool->run(job);
  if (job.error) {
    ctx.set_cancelled(false);
    std::rethrow_exception(job.error);
  }
}

}  // namespace tiekit::detail
