// Modularity (Newman and Girvan 2004; Leicht and Newman 2008 for arcs). O(n + m).
#pragma once

#include <span>

#include "core/csr.hpp"

namespace tiekit::community {

// Groups are numbers below the node count. NaN when the total weight is zero.
double modularity(const Csr& g, std::span<const NodeId> membership, double resolution,
                  Context& ctx);

}  // namespace tiekit::community
