// A path or cycle through every node once. Backtracking tries the node with the fewest ways on
// first; up to 24 nodes, dynamic programming over subsets (Held and Karp 1962) settles what that
// leaves.
#pragma once

#include "core/csr.hpp"

namespace tiekit {

// The nodes in order, or nothing if there is no such path. g has no loops and at least two nodes.
// Throws ConvergenceError if `max_steps` run out first.
Buffer<NodeId> hamilton_path(const Csr& g, bool closed, std::int64_t max_steps, Context& ctx);

}  // namespace tiekit
