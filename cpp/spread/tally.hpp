// Whole-number totals that workers gather apart.
#pragma once

#include "core/types.hpp"

namespace tiekit {

// Adds `part` to `total`, item by item. Whichever is shorter counts as padded with zeros.
template <class Int>
void add_tally(Buffer<Int>& total, Buffer<Int>& part) {
  if (part.size() > total.size()) total.swap(part);
  for (std::size_t i = 0; i < part.size(); ++i) total[i] += part[i];
}

}  // namespace tiekit
