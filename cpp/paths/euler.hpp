// A walk along every row once, repeats and loops included (Hierholzer 1873). O(n + m).
#pragma once

#include <span>

#include "core/context.hpp"
#include "core/types.hpp"

namespace tiekit {

// The nodes of the walk, or nothing if there is none. `start` may be kNoNode; there is a row.
Buffer<NodeId> euler_path(NodeId num_nodes, std::span<const NodePair> rows, bool directed,
                          bool closed, NodeId start, Context& ctx);

}  // namespace tiekit
