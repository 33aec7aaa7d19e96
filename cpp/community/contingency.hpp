// What two groupings of the same nodes have in common. O(n).
#pragma once

#include <span>
#include <tuple>

#include "core/context.hpp"
#include "core/types.hpp"

namespace tiekit::community {

// A grouping's entropy, and the pairs of nodes that it puts together. Both depend on the groups'
// sizes alone, and not on their order.
using Evenness = std::tuple<double, std::int64_t>;

// Of a, of b, and of their intersections. Groups are numbers below the node count.
std::tuple<Evenness, Evenness, Evenness> contingency(std::span<const NodeId> a,
                                                     std::span<const NodeId> b, Context& ctx);

}  // namespace tiekit::community
