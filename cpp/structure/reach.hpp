// What lies upstream and downstream of some nodes. O(n + m).
#pragma once

#include <span>

#include "core/csr.hpp"

namespace tiekit {

// The nodes within `hops` of a source, in rising order.
Buffer<NodeId> reachable(const Csr& g, std::span<const NodeId> sources, NodeId hops, Context& ctx);

// The nodes with a path to a goal, in rising order.
Buffer<NodeId> reaching(const Csr& g, std::span<const NodeId> goals, Context& ctx);

// Each node's part around the first of the largest strong components (Broder et al. 2000): 0 to 5
// for the core, in, out, tubes, tendrils and the disconnected.
Buffer<std::uint8_t> bow_tie(const Csr& g, Context& ctx);

}  // namespace tiekit
