// Cohesive blocking of a loop-free undirected graph (Moody and White, American Sociological Review
// 68(1), 2003): remove the nodes of all smallest cuts, and go on in each part that is left.
#pragma once

#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// The members of each block and where each ends among them, then each block's node connectivity
// and parent. Block 0 is the whole graph, and parents come before their children.
std::tuple<Buffer<NodeId>, Buffer<EdgeId>, Buffer<NodeId>, Buffer<NodeId>> cohesive_blocks(
    const Csr& g, Context& ctx);

}  // namespace tiekit
