// Sets of small numbers as rows of bits.
#pragma once

#include <bit>

#include "core/types.hpp"

namespace tiekit {

using Word = std::uint64_t;
inline constexpr int kWordBits = 64;

inline void set_bit(Word* bits, NodeId i) { bits[i / kWordBits] |= Word{1} << (i % kWordBits); }
inline void clear_bit(Word* bits, NodeId i) {
  bits[i / kWordBits] &= ~(Word{1} << (i % kWordBits));
}
inline bool has_bit(const Word* bits, NodeId i) {
  return (bits[i / kWordBits] >> (i % kWordBits) & 1) != 0;
}

// kNoNode if no bit is set.
inline NodeId first_bit(const Word* bits, int words) {
  for (int w = 0; w < words; ++w) {
    if (bits[w] != 0) return w * kWordBits + std::countr_zero(bits[w]);
  }
  return kNoNode;
}

inline NodeId count_common(const Word* a, const Word* b, int words) {
  NodeId count = 0;
  for (int w = 0; w < words; ++w) count += std::popcount(a[w] & b[w]);
  return count;
}

template <class Visit>
void for_each_bit(const Word* bits, int words, Visit visit) {
  for (int w = 0; w < words; ++w) {
    for (Word rest = bits[w]; rest != 0; rest &= rest - 1) {
      visit(w * kWordBits + std::countr_zero(rest));
    }
  }
}

}  // namespace tiekit
