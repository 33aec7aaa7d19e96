// Geodesic clusters around medians (Wu, Garland and Han, WWW 2004), on an undirected graph.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// Each node's nearest median, as a place in `medians` (the first of equals); the distance to it;
// and the next node on the way, or kNoNode at a median. Every component must have a median.
std::tuple<Buffer<NodeId>, Buffer<double>, Buffer<NodeId>> nearest_medians(
    const Csr& g, std::span<const NodeId> medians, Context& ctx);

// For each median, itself or the neighbour with a lower total distance to its cluster. `inside`
// holds only the edges within clusters.
Buffer<NodeId> better_medians(const Csr& inside, std::span<const NodeId> medians, Context& ctx);

}  // namespace tiekit
