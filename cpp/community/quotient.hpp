// The graph of groups. O(n + m), and a sort of each group's neighbours.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit::community {

using GroupTies = std::tuple<Buffer<NodePair>, Buffer<double>, Buffer<std::int64_t>>;

// Each two groups with weight between them, in rising order, and that weight. An undirected pair
// comes once, the smaller first. With `loops`, a group and itself are a pair too.
// Also returns the groups' sizes. `looped` says whether g has any self-loop.
GroupTies group_ties(const Csr& g, std::span<const NodeId> group_of, bool loops, bool looped,
                     Context& ctx);

}  // namespace tiekit::community
