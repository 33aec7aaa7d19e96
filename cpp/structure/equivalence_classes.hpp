// Exact structural equivalence in O(n + m): profiles are hashed, and compared only if those agree.
#pragma once

#include "structure/equivalence.hpp"

namespace tiekit {

// The groups of nodes that can change places without changing any graph, by first nodes.
Buffer<NodeId> equivalence_classes(const Profiles& profiles, Context& ctx);

}  // namespace tiekit
