// Greedy modularity (Clauset, Newman and Moore, Phys. Rev. E 70, 2004): always merge the two linked
// communities that gain most. Flat rows do so until a hub forms. From then on each linked pair is
// held by its larger community alone, so a growing hub touches none of its neighbours. A gain that
// has gone stale is an upper bound, and is corrected only when it comes to the top. O(n + m)
// memory.
#pragma once

#include <tuple>

#include "core/csr.hpp"

namespace tiekit::community {

// Returns the merges (see merge_tree.hpp), and how many of them raise the modularity.
// The graph has fewer than 2^31 edges.
std::tuple<Buffer<NodePair>, NodeId> cnm(const Csr& g, double resolution, Context& ctx);

}  // namespace tiekit::community
