// Complete-linkage clustering by chains of nearest neighbours. O(n²). SciPy's gives the same
// groups, but cannot be interrupted.
#pragma once

#include <span>

#include "core/context.hpp"
#include "core/types.hpp"

namespace tiekit::community {

// Returns each point's group, of `count`. `distances` is a symmetric n by n matrix.
Buffer<NodeId> complete_linkage(std::span<const double> distances, NodeId n, NodeId count,
                                Context& ctx);

}  // namespace tiekit::community
