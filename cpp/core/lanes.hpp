// Rows of doubles, one lane for each of several problems that are solved at once, and their
// arithmetic at each vector level. Every level gives the same bits.
#pragma once

#include <array>
#include <cstdint>

#include "core/simd.hpp"

#ifdef TIEKIT_X86
#include <immintrin.h>
#endif

namespace tiekit {

inline constexpr int kLanes = 16;
using LaneMask = std::uint32_t;

struct alignas(64) Row {
  std::array<double, kLanes> lane;

  static constexpr Row filled(double value) {
    Row row{};
    row.lane.fill(value);
    return row;
  }
};

namespace detail {

// For each pattern of kWidth bits, a register's worth of all-ones or all-zeros words.
template <int kWidth>
alignas(32) inline constexpr auto kExpandedBits = [] {
  std::array<std::array<std::int64_t, kWidth>, 1 << kWidth> table{};
  for (int bits = 0; bits < 1 << kWidth; ++bits) {
    for (int i = 0; i < kWidth; ++i) table[bits][i] = -(bits >> i & 1);
  }
  return table;
}();

// What plain vector syntax cannot say. Registers go by reference: their calling convention depends
// on the level.
template <SimdLevel>
struct Register {
  static constexpr int kWidth = 2;
  using Doubles = double __attribute__((vector_size(16), may_alias));
  using Words = std::int64_t __attribute__((vector_size(16), may_alias));

  static void fill(Doubles& x, double value) { x = Doubles{value, value}; }
  static void keep(Doubles& x, LaneMask bits) {
    const auto& mask = reinterpret_cast<const Words&>(kExpandedBits<2>[bits & 3]);
    x = reinterpret_cast<Doubles>(reinterpret_cast<Words>(x) & mask);
  }
#ifdef TIEKIT_X86
  static LaneMask less(const Doubles& a, const Doubles& b) {
    return _mm_movemask_pd(_mm_cmplt_pd(a, b));
  }
  static void lower(Doubles& x, const Doubles& to) { x = _mm_min_pd(x, to); }
  static void raise(Doubles& x, const Doubles& to) { x = _mm_max_pd(x, to); }
#else
  static LaneMask less(const Doubles& a, const Doubles& b) {
    return LaneMask{a[0] < b[0]} | LaneMask{a[1] < b[1]} << 1;
  }
  static void lower(Doubles& x, const Doubles& to) { x = x < to ? x : to; }
  static void raise(Doubles& x, const Doubles& to) { x = x > to ? x : to; }
#endif
};

#ifdef TIEKIT_X86
template <>
struct Register<SimdLevel::kAvx2> {
  static constexpr int kWidth = 4;
  using Doubles = __m256d;

  TIEKIT_AVX2 static void fill(Doubles& x, double value) { x = _mm256_set1_pd(value); }
  TIEKIT_AVX2 static void keep(Doubles& x, LaneMask bits) {
    x = _mm256_and_pd(x, reinterpret_cast<const Doubles&>(kExpandedBits<4>[bits & 15]));
  }
  TIEKIT_AVX2 static LaneMask less(const Doubles& a, const Doubles& b) {
    return _mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_LT_OQ));
  }
  TIEKIT_AVX2 static void lower(Doubles& x, const Doubles& to) { x = _mm256_min_pd(x, to); }
  TIEKIT_AVX2 static void raise(Doubles& x, const Doubles& to) { x = _mm256_max_pd(x, to); }
};

template <>
struct Register<SimdLevel::kAvx512> {
  static constexpr int kWidth = 8;
  using Doubles = __m512d;

  TIEKIT_AVX512 static void fill(Doubles& x, double value) { x = _mm512_set1_pd(value); }
  TIEKIT_AVX512 static void keep(Doubles& x, LaneMask bits) {
    x = _mm512_maskz_mov_pd(static_cast<__mmask8>(bits), x);
  }
  TIEKIT_AVX512 static LaneMask less(const Doubles& a, const Doubles& b) {
    return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ);
  }
  // The unmasked forms set off a false warning in GCC 12.
  TIEKIT_AVX512 static void lower(Doubles& x, const Doubles& to) {
    x = _mm512_maskz_min_pd(0xFF, x, to);
  }
  TIEKIT_AVX512 static void raise(Doubles& x, const Doubles& to) {
    x = _mm512_maskz_max_pd(0xFF, x, to);
  }
};
#endif

}  // namespace detail

// A Row held in registers. Use it only inside with_simd.
template <SimdLevel kLevel>
class Lanes {
  using Unit = detail::Register<kLevel>;
  static constexpr int kParts = kLanes / Unit::kWidth;

 public:
  TIEKIT_INLINE explicit Lanes(const Row& row) {
    each([&](int i) TIEKIT_INLINE {
      part_[i] = reinterpret_cast<const typename Unit::Doubles*>(&row)[i];
    });
  }
  TIEKIT_INLINE explicit Lanes(double value) {
    each([&](int i) TIEKIT_INLINE { Unit::fill(part_[i], value); });
  }
  TIEKIT_INLINE void store(Row& row) const {
    each([&](int i)
             TIEKIT_INLINE { reinterpret_cast<typename Unit::Doubles*>(&row)[i] = part_[i]; });
  }

  TIEKIT_INLINE Lanes operator+(const Lanes& other) const {
    return with(other, [](auto& x, const auto& y) TIEKIT_INLINE { x += y; });
  }
  TIEKIT_INLINE Lanes operator-(const Lanes& other) const {
    return with(other, [](auto& x, const auto& y) TIEKIT_INLINE { x -= y; });
  }
  TIEKIT_INLINE Lanes operator*(const Lanes& other) const {
    return with(other, [](auto& x, const auto& y) TIEKIT_INLINE { x *= y; });
  }
  TIEKIT_INLINE Lanes operator/(const Lanes& other) const {
    return with(other, [](auto& x, const auto& y) TIEKIT_INLINE { x /= y; });
  }
  TIEKIT_INLINE Lanes min(const Lanes& other) const {
    return with(other, [](auto& x, const auto& y) TIEKIT_INLINE { Unit::lower(x, y); });
  }
  TIEKIT_INLINE Lanes max(const Lanes& other) const {
    return with(other, [](auto& x, const auto& y) TIEKIT_INLINE { Unit::raise(x, y); });
  }

  // Zero outside the mask, whatever was there.
  TIEKIT_INLINE Lanes only(LaneMask mask) const {
    Lanes result(*this, 0);
    each([&](int i) TIEKIT_INLINE { Unit::keep(result.part_[i], mask >> (i * Unit::kWidth)); });
    return result;
  }
  TIEKIT_INLINE LaneMask operator<(const Lanes& other) const {
    LaneMask mask = 0;
    each([&](int i)
             TIEKIT_INLINE { mask |= Unit::less(part_[i], other.part_[i]) << (i * Unit::kWidth); });
    return mask;
  }

  // Adds the upper half to the lower until one lane is left: the same order at every level.
  TIEKIT_INLINE double sum() const {
    Lanes folded(*this, 0);
    for (int half = kParts / 2; half > 0; half /= 2) {
      for (int i = 0; i < half; ++i) folded.part_[i] += folded.part_[i + half];
    }
    const auto& x = folded.part_[0];
    if constexpr (Unit::kWidth == 8) {
      return ((x[0] + x[4]) + (x[2] + x[6])) + ((x[1] + x[5]) + (x[3] + x[7]));
    } else if constexpr (Unit::kWidth == 4) {
      return (x[0] + x[2]) + (x[1] + x[3]);
    } else {
      return x[0] + x[1];
    }
  }

 private:
  // Copies register by register; the implicit copy would go through memory.
  TIEKIT_INLINE Lanes(const Lanes& other, int /*tag*/) {
    each([&](int i) TIEKIT_INLINE { part_[i] = other.part_[i]; });
  }

  template <class Body>
  TIEKIT_INLINE static void each(Body body) {
#pragma GCC unroll 16
    for (int i = 0; i < kParts; ++i) body(i);
  }

  template <class Operation>
  TIEKIT_INLINE Lanes with(const Lanes& other, Operation operation) const {
    Lanes result(*this, 0);
    each([&](int i) TIEKIT_INLINE { operation(result.part_[i], other.part_[i]); });
    return result;
  }

  typename Unit::Doubles part_[kParts];
};

// Calls visit(lane) for each lane of the mask.
template <class Visit>
void for_each_lane(LaneMask mask, Visit visit) {
  for (; mask != 0; mask &= mask - 1) visit(__builtin_ctz(mask));
}

}  // namespace tiekit
