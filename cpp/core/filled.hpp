// Large scratch arrays, whose first touch can take longer than a user should wait for Ctrl-C.
#pragma once

#include <span>

#include "core/parallel.hpp"

namespace tiekit {

template <class T>
Buffer<T> filled(std::size_t count, const T& value, Context& ctx) {
  Buffer<T> items(count);
  parallel_for(ctx, count, [&](std::size_t i) { items[i] = value; });
  return items;
}

// A copy, with `spare` further items left unset.
template <class T>
Buffer<T> copy_of(std::span<const T> items, Context& ctx, std::size_t spare = 0) {
  Buffer<T> copy(items.size() + spare);
  parallel_for(ctx, items.size(), [&](std::size_t i) { copy[i] = items[i]; });
  return copy;
}

}  // namespace tiekit
