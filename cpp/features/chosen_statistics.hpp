// For every node, figures of the other chosen nodes of its component, from one search for each
// chosen node. The graph is undirected and has no self-loops.
#pragma once

#include <span>

#include "core/csr.hpp"

namespace tiekit {

// Eight numbers a node, 0 where there is nothing to aggregate: the sum, max and min of the distance
// to them; the max and min of the distance between two of them; and the sum, max and min over their
// pairs of the share of shortest paths that pass the node. `caps` bounds each node's share, and a
// cap of 0 spares the work on the last two.
Buffer<double> chosen_statistics(const Csr& g, std::span<const NodeId> component,
                                 std::span<const std::uint8_t> chosen, std::span<const double> caps,
                                 Context& ctx);

}  // namespace tiekit
