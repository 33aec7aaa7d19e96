// Degrees. A self-loop has two ends.
#pragma once

#include "core/csr.hpp"

namespace tiekit {

// Which arcs of a directed graph count towards a node's degree.
enum class Counted { kAll, kIn, kOut };

// Without `has_loops`, the search for them is skipped.
// Count is EdgeId or std::uint32_t, which holds any degree too.
template <class Count = EdgeId>
Buffer<Count> count_degrees(const Csr& g, Counted counted, bool has_loops, Context& ctx);

}  // namespace tiekit
