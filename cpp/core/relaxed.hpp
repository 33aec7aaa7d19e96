// Unordered atomic access to plain arrays, for kernels whose result no interleaving can change.
// std::atomic_ref would do, but Apple's standard library lacks it.
#pragma once

namespace tiekit {

template <class T>
T load_relaxed(const T& place) {
  return __atomic_load_n(&place, __ATOMIC_RELAXED);
}

template <class T>
void store_relaxed(T& place, T value) {
  __atomic_store_n(&place, value, __ATOMIC_RELAXED);
}

// Returns whether `place` held `expected`, and so now holds `value`.
template <class T>
bool replace_relaxed(T& place, T expected, T value) {
  return __atomic_compare_exchange_n(&place, &expected, value, false, __ATOMIC_RELAXED,
                                     __ATOMIC_RELAXED);
}

}  // namespace tiekit
