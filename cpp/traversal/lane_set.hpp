// 512 bits, one a search, held in the widest registers of a vector level.
#pragma once

#include <cstdint>

#include "core/simd.hpp"

#ifdef TIEKIT_X86
#include <immintrin.h>
#endif

namespace tiekit {

inline constexpr int kBitLanes = 512;

// As stored in memory.
struct alignas(64) LaneBits {
  std::uint32_t words[kBitLanes / 32];
};

namespace detail {
template <SimdLevel>
struct BitRegister {
  using Type = long long __attribute__((vector_size(16), may_alias));
  static bool any(const Type& bits) { return (bits[0] | bits[1]) != 0; }
};
#ifdef TIEKIT_X86
template <>
struct BitRegister<SimdLevel::kAvx2> {
  using Type = long long __attribute__((vector_size(32), may_alias));
  TIEKIT_AVX2 static bool any(const Type& bits) { return _mm256_testz_si256(bits, bits) == 0; }
};
template <>
struct BitRegister<SimdLevel::kAvx512> {
  using Type = long long __attribute__((vector_size(64), may_alias));
  TIEKIT_AVX512 static bool any(const Type& bits) {
    return _mm512_test_epi64_mask(bits, bits) != 0;
  }
};
#endif
}  // namespace detail

// As computed with, inside with_simd.
template <SimdLevel kLevel>
class LaneSet {
  using Register = detail::BitRegister<kLevel>;
  using Part = Register::Type;
  static constexpr int kParts = sizeof(LaneBits) / sizeof(Part);

 public:
  LaneSet() = default;
  TIEKIT_INLINE explicit LaneSet(const LaneBits& bits) {
    for (int i = 0; i < kParts; ++i) parts_[i] = reinterpret_cast<const Part*>(&bits)[i];
  }
  TIEKIT_INLINE void store(LaneBits& bits) const {
    for (int i = 0; i < kParts; ++i) reinterpret_cast<Part*>(&bits)[i] = parts_[i];
  }

  TIEKIT_INLINE LaneSet& operator|=(const LaneSet& other) {
    for (int i = 0; i < kParts; ++i) parts_[i] |= other.parts_[i];
    return *this;
  }
  TIEKIT_INLINE LaneSet& operator&=(const LaneSet& other) {
    for (int i = 0; i < kParts; ++i) parts_[i] &= other.parts_[i];
    return *this;
  }
  TIEKIT_INLINE LaneSet& operator^=(const LaneSet& other) {
    for (int i = 0; i < kParts; ++i) parts_[i] ^= other.parts_[i];
    return *this;
  }

  // Whether some lane is set here and clear in `other`.
  TIEKIT_INLINE bool exceeds(const LaneSet& other) const {
    Part extra = parts_[0] & ~other.parts_[0];
    for (int i = 1; i < kParts; ++i) extra |= parts_[i] & ~other.parts_[i];
    return Register::any(extra);
  }

  // Adds a and b to these binary digits, lane by lane. `carry` may be a or b.
  TIEKIT_INLINE void add(const LaneSet& a, const LaneSet& b, LaneSet& carry) {
    for (int i = 0; i < kParts; ++i) {
      const Part odd = a.parts_[i] ^ b.parts_[i];
      carry.parts_[i] = (a.parts_[i] & b.parts_[i]) | (odd & parts_[i]);
      parts_[i] ^= odd;
    }
  }

 private:
  Part parts_[kParts];
};

}  // namespace tiekit
