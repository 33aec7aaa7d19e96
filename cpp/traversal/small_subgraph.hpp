// The subgraph on a few nodes. Unlike `induced`, it costs only what those nodes touch.
#pragma once

#include <span>

#include "core/csr.hpp"

namespace tiekit {

// nodes[i] becomes i, and values are dropped. `nodes` rise. `place` is scratch memory: kNoNode for
// every node of g, before and after.
Csr small_subgraph(const Csr& g, std::span<const NodeId> nodes, std::span<NodeId> place);

}  // namespace tiekit
