// Run-time vector dispatch. A kernel body is written once and compiled for each level:
//
//   with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE { ... });
//
// Everything the body calls is inlined into a function built for that level, so no wide instruction
// leaks into shared code. Dispatch inside a task, not around parallel_tasks.
#pragma once

#if defined(__x86_64__)
#define TIEKIT_X86 1
#define TIEKIT_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define TIEKIT_AVX512 \
  __attribute__((target("avx2,bmi,bmi2,popcnt,avx512f,avx512vl,avx512bw,avx512dq")))
#endif
// For the body and the functions it calls: Clang's `flatten` reaches one call deep only.
#define TIEKIT_INLINE __attribute__((always_inline))

namespace tiekit {

enum class SimdLevel { kBaseline, kAvx2, kAvx512 };

SimdLevel best_simd_level();
SimdLevel simd_level();
// Lowered to what the processor has.
void set_simd_level(SimdLevel level);

namespace detail {
template <class Body>
__attribute__((flatten)) auto run_baseline(Body& body) {
  return body.template operator()<SimdLevel::kBaseline>();
}
#ifdef TIEKIT_X86
template <class Body>
TIEKIT_AVX2 __attribute__((flatten)) auto run_avx2(Body& body) {
  return body.template operator()<SimdLevel::kAvx2>();
}
template <class Body>
TIEKIT_AVX512 __attribute__((flatten)) auto run_avx512(Body& body) {
  return body.template operator()<SimdLevel::kAvx512>();
}
#endif
}  // namespace detail

template <class Body>
auto with_simd(Body body) {
#ifdef TIEKIT_X86
  const SimdLevel level = simd_level();
  if (level == SimdLevel::kAvx512) return detail::run_avx512(body);
  if (level == SimdLevel::kAvx2) return detail::run_avx2(body);
#endif
  return detail::run_baseline(body);
}

}  // namespace tiekit
