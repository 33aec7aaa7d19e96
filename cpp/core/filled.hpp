// Large scratch arrays, whose first touch can take longer than a user should wait for Ctrl-C.
#pragma once

#include "core/parallel.hpp"

namespace tiekit {

template <class T>
Buffer<T> filled(std::size_t count, const T& value, Context& ctx) {
  Buffer<T> items(count);
  parallel_for(ctx, count, [&](std::size_t i) { items[i] = value; });
  return items;
}

}  // namespace tiekit
