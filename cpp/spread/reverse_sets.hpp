// Reverse-reachable sets (Borgs et al., SODA 2014): the nodes that would have activated a random
// root. Rare arcs are found by geometric skips (Guo, Wang, Wei and Chen, SIGMOD 2020).
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// What sampling needs to know of `incoming`, the transposed influence graph. For linear thresholds
// that is the running sum of the chances along each row; otherwise each row's largest chance.
Buffer<double> reverse_table(const Csr& incoming, double common, bool threshold, Context& ctx);

// The sizes of sets [first, last), and their members end to end. With `group_offsets`, a set grows
// from all the `group_members` of a group in place of one node. Of r possible roots, a collection's
// first r sets draw theirs, and later sets take them in turn, which is steadier and kinder to the
// cache. So a collection is unbiased if it has at most r sets, or a multiple of r.
std::tuple<Buffer<NodeId>, Buffer<NodeId>> reverse_sets(
    const Csr& incoming, double common, bool threshold, std::span<const double> table,
    std::span<const EdgeId> group_offsets, std::span<const NodeId> group_members,
    std::uint64_t seed, std::int64_t first, std::int64_t last, Context& ctx);

}  // namespace tiekit
