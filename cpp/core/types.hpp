// The index types, and the array that kernels fill and return.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <new>
#include <stdexcept>
#include <utility>
#include <vector>

namespace tiekit {

using NodeId = std::int32_t;
// A position among arcs, edges or rows.
using EdgeId = std::int64_t;

inline constexpr NodeId kNoNode = -1;
inline constexpr EdgeId kNoArc = -1;
inline constexpr NodeId kMaxNodes = std::numeric_limits<NodeId>::max() - 1;
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

// One row of an (m, 2) array of node positions.
struct NodePair {
  NodeId source;
  NodeId target;
};

// Reaches Python as tiekit.ConvergenceError; std::invalid_argument does as ValueError.
struct ConvergenceError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

void* allocate_aligned(std::size_t bytes);
void free_aligned(void* memory) noexcept;

template <class T>
struct BufferAllocator {
  using value_type = T;
  BufferAllocator() = default;
  template <class U>
  explicit BufferAllocator(const BufferAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_aligned(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t /*count*/) noexcept { free_aligned(memory); }
  template <class U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }
  bool operator==(const BufferAllocator&) const = default;
};

// A vector on cache-line boundaries, and on huge pages when large.
// Buffer<T>(n) and resize(n) leave numbers UNINITIALISED: write Buffer<T>(n, 0) for zeros.
template <class T>
using Buffer = std::vector<T, BufferAllocator<T>>;

constexpr std::int64_t ceil_div(std::int64_t a, std::int64_t b) { return (a + b - 1) / b; }

}  // namespace tiekit
