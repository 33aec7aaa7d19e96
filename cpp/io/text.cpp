#include "io/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>

#ifndef __cpp_lib_to_chars
#include <cerrno>
#include <clocale>
#include <cmath>
#include <cstdlib>
#if __has_include(<xlocale.h>)
#include <xlocale.h>
#endif
#endif

namespace tiekit::io {
namespace {

constexpr std::size_t kExactDigits = 15;
constexpr std::array<double, kExactDigits> kPowersOfTen{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                                        1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};

// Appends the digits from `at` on to `sum`, which may wrap, and returns where they stop.
std::size_t add_digits(std::string_view word, std::size_t at, std::uint64_t& sum) {
  for (; at < word.size() && is_digit(word[at]); ++at) sum = sum * 10 + (word[at] - '0');
  return at;
}

// Returns whether the whole of a word without a sign is a number within range.
bool read_double(std::string_view word, double& value) {
#ifdef __cpp_lib_to_chars
  const char* const end = std::to_address(word.end());
  const auto [stop, error] = std::from_chars(std::to_address(word.begin()), end, value);
  return stop == end && error == std::errc();
#else
  // libc++, and so macOS, has no from_chars for doubles. strtod also takes blanks, signs and hex.
  static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
  if (word[0] <= ' ' || word[0] == '+' || word.find_first_of("xX") != word.npos) return false;
  const std::string text(word);
  char* stop = nullptr;
  errno = 0;
  value = strtod_l(text.c_str(), &stop, plain);
  const bool out_of_range = errno == ERANGE && (value == 0 || std::isinf(value));
  return stop == text.c_str() + text.size() && !out_of_range;
#endif
}

}  // namespace

std::vector<Offset> line_chunks(Bytes text, Offset start) {
  constexpr Offset kChunkBytes = 1 << 17;
  const Byte* const end = text.data() + text.size();
  std::vector<Offset> bounds{start};
  while (bounds.back() < std::ssize(text)) {
    const Byte* const at =
        text.data() + std::min<Offset>(bounds.back() + kChunkBytes, std::ssize(text));
    bounds.push_back(past_line_end(line_end(at, end), end) - text.data());
  }
  return bounds;
}

std::int64_t count_line_ends(Bytes text) {
  if (text.empty()) return 0;
  const auto ends_line = [](Byte c, Byte next) {
    return (c == '\n') | ((c == '\r') & (next != '\n'));
  };
  return count_pairs(text, ends_line) + is_line_end(text.back());
}

std::int64_t line_at(Bytes text, Offset offset) {
  return 1 + count_line_ends(text.first(std::clamp<Offset>(offset, 0, std::ssize(text))));
}

void refuse(Bytes text, Offset offset, const std::string& cause) {
  throw std::invalid_argument("line " + std::to_string(line_at(text, offset)) + ": " + cause);
}

Spelling parse_number(std::string_view word, double& value) {
  value = kNaN;
  if (word.empty()) return Spelling::kEmpty;
  const bool plus = word[0] == '+';
  const bool minus = word[0] == '-';
  const std::string_view digits = word.substr(plus || minus ? 1 : 0);
  if (digits.empty() || digits[0] == '-' || digits.back() == ')') return Spelling::kOther;
  std::uint64_t sum = 0;
  const std::size_t point = add_digits(digits, 0, sum);
  const bool whole = point == digits.size();
  const bool is_short = point > 0 && digits.size() <= kExactDigits;
  double size = 0;
  if (is_short && whole) {
    size = static_cast<double>(sum);
  } else if (is_short && digits[point] == '.' &&
             add_digits(digits, point + 1, sum) == digits.size()) {
    // Both numbers are exact, so their quotient is rounded rightly (Clinger).
    size = static_cast<double>(sum) / kPowersOfTen[digits.size() - point - 1];
  } else if (!read_double(digits, size)) {
    return Spelling::kOther;
  }
  value = minus ? -size : size;
  if (!whole) return Spelling::kReal;
  if (plus || (digits[0] == '0' && word.size() > 1)) return Spelling::kPadded;
  return digits.size() <= kExactDigits ? Spelling::kInteger : Spelling::kLong;
}

}  // namespace tiekit::io
