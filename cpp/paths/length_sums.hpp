// The sums over each source's distances by arc values. They are added in node order, so one search
// for each source and one for many give the same bits.
#pragma once

#include <functional>
#include <span>

#include "core/csr.hpp"
#include "paths/sums.hpp"

namespace tiekit {

// Whether the sources lie so close together, in hops, that LaneDistances beats one search for each.
bool worth_lanes(const Csr& g, std::span<const NodeId> sources, Context& ctx);

// Calls finish(source, sums) once for each distinct source, on any thread.
void sum_lengths(const Csr& g, std::span<const NodeId> sources, double limit, Context& ctx,
                 const std::function<void(NodeId, const SourceSums&)>& finish);

}  // namespace tiekit
