// Where a loop-free undirected graph hangs together by one node or one edge.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// In rising order.
Buffer<NodeId> articulation_points(const Csr& g, Context& ctx);

// 1 for each of `edges` that is a bridge. They may include self-loops, which never are.
Buffer<std::uint8_t> are_bridges(const Csr& g, std::span<const NodePair> edges, Context& ctx);

// The members of each block in rising order, and where each block ends among them.
std::tuple<Buffer<NodeId>, Buffer<EdgeId>> block_members(const Csr& g, Context& ctx);

}  // namespace tiekit
