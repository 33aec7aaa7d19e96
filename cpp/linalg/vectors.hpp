// Threaded, vectorised loops over dense vectors, whose sums have the same bits at any thread count
// and vector level. Bodies capture raw pointers by value, and touch only index i of each.
#pragma once

#include <array>
#include <span>

#include "core/pinned.hpp"
#include "core/simd.hpp"

#ifdef __clang__
#define TIEKIT_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#pragma clang diagnostic ignored "-Wpass-failed"
#else
#define TIEKIT_INDEPENDENT _Pragma("GCC ivdep")
#endif

namespace tiekit {

template <int kCount>
struct Sums {
  std::array<double, kCount> value;

  double operator[](int k) const { return value[k]; }
  Sums& operator+=(const Sums& other) {
    for (int k = 0; k < kCount; ++k) value[k] += other.value[k];
    return *this;
  }
};

// Runs body(i) over [begin, end) on this thread, and adds up the Sums that it returns.
template <class Body>
auto sum_range(NodeId begin, NodeId end, const Body& shared_body) {
  using Total = decltype(shared_body(begin));
  return with_simd([&]<SimdLevel>() TIEKIT_INLINE {
    constexpr int kCount = std::tuple_size_v<decltype(Total::value)>;
    constexpr int kBlock = 32;
    const Body body = shared_body;
    alignas(64) double partial[kCount][kBlock] = {};
    for (std::int64_t first = begin; first < end; first += kBlock) {
      const std::int64_t size = std::min<std::int64_t>(kBlock, end - first);
      TIEKIT_INDEPENDENT
      for (std::int64_t j = 0; j < size; ++j) {
        const Total terms = body(first + j);
        for (int k = 0; k < kCount; ++k) partial[k][j] += terms.value[k];
      }
    }
    Total total{};
    for (int k = 0; k < kCount; ++k) {
      for (int half = kBlock / 2; half > 0; half /= 2) {
        for (int j = 0; j < half; ++j) partial[k][j] += partial[k][j + half];
      }
      total.value[k] = partial[k][0];
    }
    return total;
  });
}

// The same over [0, n), on all threads.
template <class Body>
auto sum_vectors(Context& ctx, NodeId n, Body body) {
  constexpr std::int64_t kRange = 8192;
  return pinned_sum(ctx, ceil_div(n, kRange), [&](std::int64_t task) {
    const auto end = static_cast<NodeId>(std::min<std::int64_t>(n, (task + 1) * kRange));
    return sum_range(static_cast<NodeId>(task * kRange), end, body);
  });
}

// Runs body(i), which returns nothing, over [0, n).
template <class Body>
void update_vectors(Context& ctx, NodeId n, Body body) {
  sum_vectors(ctx, n, [body](std::int64_t i) {
    body(i);
    return Sums<1>{};
  });
}

inline double dot(const double* a, const double* b, NodeId n, Context& ctx) {
  return sum_vectors(ctx, n, [=](std::int64_t i) { return Sums<1>{a[i] * b[i]}; })[0];
}

// Clears the negative entries that rounding leaves in a vector of scores, and scales it to sum 1.
inline void make_distribution(std::span<double> scores, Context& ctx) {
  double* const x = scores.data();
  const auto n = static_cast<NodeId>(scores.size());
  const double total = sum_vectors(ctx, n, [=](std::int64_t i) {
    x[i] = x[i] > 0 ? x[i] : 0.0;
    return Sums<1>{x[i]};
  })[0];
  update_vectors(ctx, n, [=](std::int64_t i) { x[i] /= total; });
}

}  // namespace tiekit
