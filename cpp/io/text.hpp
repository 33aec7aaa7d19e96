// What the parsers share: lines, cells and numbers. A line ends in LF, CRLF or a bare CR.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/types.hpp"

namespace tiekit::io {

using Byte = std::uint8_t;
using Bytes = std::span<const Byte>;
using Offset = std::int64_t;
using Offsets = std::span<const Offset>;

constexpr bool is_line_end(Byte c) { return c == '\n' || c == '\r'; }
constexpr bool is_blank(Byte c) { return c == ' ' || c == '\t'; }
constexpr bool is_digit(Byte c) { return c >= '0' && c <= '9'; }

inline constexpr std::uint64_t kOnes = 0x0101010101010101;

// The first byte is the lowest.
inline std::uint64_t eight_bytes(const Byte* at) {
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, at, sizeof bytes);
  return std::endian::native == std::endian::big ? __builtin_bswap64(bytes) : bytes;
}

// Reads up to eight digits with no branch on how many there are.
inline int leading_digits(const Byte* at, std::uint64_t& value) {
  std::uint64_t word = eight_bytes(at) ^ (kOnes * '0');
  const int count = std::countr_zero(((word + kOnes * 0x76) | word) & (kOnes * 0x80)) / 8;
  if (count == 0) return 0;
  word <<= 64 - 8 * count;
  word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FF;
  word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF;
  value = (word * 10000 + (word >> 32)) & 0xFFFFFFFF;
  return count;
}

inline std::string_view as_chars(const Byte* begin, const Byte* end) {
  return {reinterpret_cast<const char*>(begin), static_cast<std::size_t>(end - begin)};
}

// The first byte that is a blank, a control character or `mark`; or `end`.
inline const Byte* first_low_or(const Byte* at, const Byte* end, Byte mark) {
  for (; end - at >= 8; at += 8) {
    const std::uint64_t bytes = eight_bytes(at);
    const std::uint64_t others = bytes ^ (kOnes * mark);
    const std::uint64_t low = ((bytes - kOnes * '!') & ~bytes) | ((others - kOnes) & ~others);
    if (const std::uint64_t found = low & (kOnes * 0x80)) return at + std::countr_zero(found) / 8;
  }
  while (at < end && *at > ' ' && *at != mark) ++at;
  return at;
}

inline const Byte* line_end(const Byte* at, const Byte* end) {
  while (at < end && !is_line_end(*at)) ++at;
  return at;
}

// `at` is at the end of a line or of the text.
inline const Byte* past_line_end(const Byte* at, const Byte* end) {
  if (at == end) return at;
  return at + (*at == '\r' && at + 1 < end && at[1] == '\n' ? 2 : 1);
}

// Stretches of a text: cell i runs from begins[i] up to ends[i].
struct Cells {
  Bytes text;
  Offsets begins;
  Offsets ends;

  std::int64_t size() const { return std::ssize(begins); }
  std::string_view operator[](std::int64_t i) const {
    return as_chars(text.data() + begins[i], text.data() + ends[i]);
  }
};

// Cuts the text from `start` on into tasks of whole lines.
std::vector<Offset> line_chunks(Bytes text, Offset start);

// Counts the neighbouring bytes for which test(byte, next) is 1.
template <class Test>
std::int64_t count_pairs(Bytes text, Test test) {
  // Counting in bytes lets the compiler use the whole width of a vector.
  constexpr std::size_t kBlock = 240;
  std::int64_t count = 0;
  for (std::size_t first = 0; first + 1 < text.size(); first += kBlock) {
    Byte found = 0;
    for (std::size_t i = first, last = std::min(first + kBlock, text.size() - 1); i < last; ++i) {
      found += test(text[i], text[i + 1]);
    }
    count += found;
  }
  return count;
}

std::int64_t count_line_ends(Bytes text);

// The line, from 1, that holds the byte at `offset`.
std::int64_t line_at(Bytes text, Offset offset);

[[noreturn]] void refuse(Bytes text, Offset offset, const std::string& cause);

enum class Spelling : Byte {
  kEmpty,
  kInteger,  // Plain, and exact as a double.
  kReal,
  kLong,    // A plain integer of 16 digits or more.
  kPadded,  // An integer that printing would not give back, such as 007 or +7.
  kOther,
};

// Sets `value` to the number, or to NaN. The locale plays no part.
Spelling parse_number(std::string_view word, double& value);

}  // namespace tiekit::io
