// All the distances from one source, by buckets of nearly equal distance in place of a heap (Meyer
// and Sanders, J. Algorithms 49(1), 2003). A node may be scanned twice, but little depends on a
// branch. The bits are Dijkstra's.
#pragma once

#include <span>

#include "core/csr.hpp"

namespace tiekit {

void fill_with_infinity(std::span<double> distance, Context& ctx);

// Fills `distance`, with one entry a node. Gives up, after O(n + m) work, and returns false if the
// lengths differ too much in size for one width of bucket.
bool search_by_buckets(const Csr& g, NodeId source, std::span<double> distance, Context& ctx);

}  // namespace tiekit
