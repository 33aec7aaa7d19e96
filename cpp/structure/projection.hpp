// Ties between members that share a group: the sparse product B F B', row by row (Gustavson 1978).
// The rows are counted first, so that nothing but the result is ever allocated.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// `joined` leads from members to groups, and its transpose back. The result numbers the nodes by
// their places in `members`, which rise and include everyone in their groups. A group whose factor
// is 0 is left out. Without `both_ways`, a pair is listed from its lower end only.

// Where each member's pairs begin, and then their total.
Buffer<EdgeId> count_shared(const Csr& joined, std::span<const NodeId> members,
                            std::span<const double> factor, bool both_ways, Context& ctx);

// The pairs in rising order, each with the sum over its groups of factor times both arc values.
std::tuple<Buffer<NodePair>, Buffer<double>> list_shared(
    const Csr& joined, std::span<const NodeId> members, std::span<const double> factor,
    bool both_ways, std::span<const EdgeId> offsets, Context& ctx);

}  // namespace tiekit
