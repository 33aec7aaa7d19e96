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

// For a scatter, whose first few writes would otherwise touch every huge page at once.
template <class T>
void touch_pages(Buffer<T>& unset, Context& ctx) {
  parallel_ranges(
      ctx, unset.size(), (2 << 20) / sizeof(T),
      [&](std::size_t first, std::size_t /*last*/, int /*worker*/) { unset[first] = {}; });
}

// A copy, with `spare` further items left unset.
template <class T>
Buffer<T> copy_of(std::span<const T> items, Context& ctx, std::size_t spare = 0) {
  Buffer<T> copy(items.size() + spare);
  parallel_for(ctx, items.size(), [&](std::size_t i) { copy[i] = items[i]; });
  return copy;
}

}  // namespace tiekit
