#include "core/simd.hpp"

#include <algorithm>
#include <atomic>

namespace tiekit {
namespace {

std::atomic<SimdLevel>& chosen_level() {
  static std::atomic<SimdLevel> level{best_simd_level()};
  return level;
}

}  // namespace

SimdLevel best_simd_level() {
#ifdef TIEKIT_X86
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) {
    return SimdLevel::kBaseline;
  }
  const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq");
  return avx512 ? SimdLevel::kAvx512 : SimdLevel::kAvx2;
#else
  return SimdLevel::kBaseline;
#endif
}

SimdLevel simd_level() { return chosen_level().load(std::memory_order_relaxed); }

void set_simd_level(SimdLevel level) { chosen_level() = std::min(level, best_simd_level()); }

}  // namespace tiekit
