// Ties between members that share a group: the sparse product B F B', row by row (Gustavson 1978).
// The rows are counted first, so that nothing but the result is ever allocated.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// `joined` leads from members to groups, and `rosters`, its transpose, back. The result numbers the
// nodes by their places in `members`, which rise and include everyone in their groups. A group
// whose factor is 0 is left out, and no factors at all mean 1 for each. No factor or arc value is
// negative. Without `both_ways`, a pair is listed from its lower end only.

// What a group adds to each of its pairs: 1, 1 / size or 1 / (size - 1).
enum class Share { kWhole, kPerMember, kPerFellow };

// Each group's factor, which is 0 above `max_size`; the size of the largest that is left; the pairs
// in all of them, repeats included; and whether `joined` is undirected with one member at each
// edge. Members are groups too only if every node is one.
std::tuple<Buffer<double>, NodeId, EdgeId, bool> survey_groups(const Csr& joined,
                                                               const Csr& rosters,
                                                               std::span<const NodeId> members,
                                                               NodeId max_size, Share share,
                                                               Context& ctx);

// Where each member's pairs begin, and then their total.
Buffer<EdgeId> count_shared(const Csr& joined, const Csr& rosters, std::span<const NodeId> members,
                            std::span<const double> factor, bool both_ways, Context& ctx);

// The pairs in rising order, each with the sum over its groups of factor times both arc values.
std::tuple<Buffer<NodePair>, Buffer<double>> list_shared(
    const Csr& joined, const Csr& rosters, std::span<const NodeId> members,
    std::span<const double> factor, bool both_ways, std::span<const EdgeId> offsets, Context& ctx);

// The same from the lower ends, without a count and on one thread, for pairs so few that they fit
// in the cache with their repeats. `most` is their number, as surveyed.
std::tuple<Buffer<NodePair>, Buffer<double>> list_few_shared(const Csr& joined, const Csr& rosters,
                                                             std::span<const NodeId> members,
                                                             std::span<const double> factor,
                                                             NodeId most, Context& ctx);

}  // namespace tiekit
