#include "core/threads.hpp"

#include <sched.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>

#include "core/types.hpp"

namespace tiekit {
namespace {

constexpr int kMaxThreads = 1024;

int cpu_quota() {
  char text[64] = "";
  if (std::FILE* file = std::fopen("/sys/fs/cgroup/cpu.max", "r")) {
    if (std::fgets(text, sizeof text, file) == nullptr) text[0] = '\0';
    std::fclose(file);
  }
  // Two numbers, the time allowed and its period; or "max".
  char* rest = nullptr;
  const std::int64_t allowed = std::strtoll(text, &rest, 10);
  const std::int64_t period = std::strtoll(rest, nullptr, 10);
  if (allowed <= 0 || period <= 0) return kMaxThreads;
  return static_cast<int>(std::min<std::int64_t>(ceil_div(allowed, period), kMaxThreads));
}

int usable_cpus() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U));
}

}  // namespace

int default_threads() {
  for (const char* variable : {"TIEKIT_NUM_THREADS", "OMP_NUM_THREADS"}) {
    const char* const text = std::getenv(variable);
    if (text == nullptr || *text == '\0') continue;
    char* rest = nullptr;
    const long count = std::strtol(text, &rest, 10);
    // OpenMP takes a list, with one count for each level of nesting.
    if (count < 1 || (*rest != '\0' && *rest != ',' && *rest != ' ')) {
      throw std::invalid_argument(std::string(variable) +
                                  " must be a positive whole number, not '" + text + "'");
    }
    return static_cast<int>(std::min<long>(count, kMaxThreads));
  }
  static const int quota = cpu_quota();
  return std::min(usable_cpus(), quota);
}

}  // namespace tiekit
