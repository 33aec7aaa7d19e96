// Greedy maximum coverage of sets, given as their sizes and their members end to end. There are
// fewer than 2^31 sets.
#pragma once

#include <span>
#include <tuple>

#include "core/context.hpp"
#include "core/types.hpp"

namespace tiekit {

// k nodes in order, the sets that each adds, and a bound on the sets that any k nodes meet (Tang,
// Tang, Xiao and Yuan, SIGMOD 2018).
std::tuple<Buffer<NodeId>, Buffer<std::int64_t>, std::int64_t> cover_sets(
    NodeId num_nodes, std::span<const NodeId> sizes, std::span<const NodeId> members, NodeId k,
    Context& ctx);

// For each of the distinct seeds, the sets that it meets and no earlier one does.
Buffer<std::int64_t> sets_added(NodeId num_nodes, std::span<const NodeId> sizes,
                                std::span<const NodeId> members, std::span<const NodeId> seeds,
                                Context& ctx);

}  // namespace tiekit
