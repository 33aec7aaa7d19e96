// Hops between given pairs, each by a search from both ends.
#pragma once

#include "core/csr.hpp"

namespace tiekit {

// Infinite where there is no path of at most `limit` hops. With `detour`, an arc between the two
// ends does not count as a path.
Buffer<double> pair_hops(const Csr& g, std::span<const NodePair> pairs, NodeId limit, bool detour,
                         Context& ctx);

}  // namespace tiekit
