// Who defers to whom, given a score for each node.
#pragma once

#include <span>

#include "core/csr.hpp"

namespace tiekit {

// From each node, the arcs to its `top` neighbours of highest score among those above its own.
Buffer<NodePair> arcs_to_superiors(const Csr& g, std::span<const double> score, NodeId top,
                                   Context& ctx);

}  // namespace tiekit
