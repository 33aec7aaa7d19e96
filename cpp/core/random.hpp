// Random streams: xoshiro256++ (Blackman and Vigna), keyed by a seed and a stream number. Number
// streams by the work (a trial, a source, a chunk), never by the thread. The standard library's
// distributions differ between implementations, so the ones tiekit needs are here.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <numbers>
#include <utility>

#include "core/context.hpp"

namespace tiekit {

// The SplitMix64 finaliser: a bijection that spreads every bit over the word.
constexpr std::uint64_t mix_bits(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) {
    constexpr std::uint64_t kGolden = 0x9e3779b97f4a7c15;
    std::uint64_t key = mix_bits(mix_bits(seed + kGolden) + stream);
    for (std::uint64_t& word : state_) word = mix_bits(key += kGolden);
  }

  std::uint64_t bits() {
    auto& [a, b, c, d] = state_;
    const std::uint64_t result = std::rotl(a + d, 23) + a;
    const std::uint64_t shifted = b << 17;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 45);
    return result;
  }

  // In [0, 1).
  double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

  // In [0, bound), with a bias below bound / 2^64.
  template <class Int>
  Int below(Int bound) {
    __extension__ using Wide = unsigned __int128;
    return static_cast<Int>((Wide{bits()} * static_cast<std::uint64_t>(bound)) >> 64);
  }

  // With mean 1.
  double exponential() { return -std::log(1.0 - uniform()); }

  double normal() {
    const double radius = std::sqrt(2 * exponential());
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

  template <class Range>
  void shuffle(Range&& items, Context& ctx) {
    for (auto i = std::ssize(items); i > 1; --i) {
      if (i % (1 << 15) == 0) ctx.checkpoint();
      std::swap(items[i - 1], items[below(i)]);
    }
  }

 private:
  std::array<std::uint64_t, 4> state_{};
};

}  // namespace tiekit
