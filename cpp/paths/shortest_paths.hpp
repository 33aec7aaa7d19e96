// Shortest paths by hops, or by arc values when the graph has them.
#pragma once

#include <span>

#include "core/csr.hpp"

namespace tiekit {

// One row of n distances a source, infinite where there is no path.
Buffer<double> distances(const Csr& g, std::span<const NodeId> sources, Context& ctx);

// The nodes of one shortest path, ends included; empty if there is none. Searches from both ends.
Buffer<NodeId> shortest_path(const Csr& g, NodeId source, NodeId target, Context& ctx);

}  // namespace tiekit
