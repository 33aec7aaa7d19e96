// A stable radix sort. NumPy's stable sort is slower, and deaf to Ctrl-C until it ends.
#pragma once

#include <span>

#include "core/context.hpp"
#include "core/types.hpp"

namespace tiekit {

// The places of the values, smallest first. A NaN may go to either end.
Buffer<EdgeId> rising_order(std::span<const double> values, Context& ctx);

}  // namespace tiekit
