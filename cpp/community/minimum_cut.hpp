// Minimum cuts between sets of nodes.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit::community {

// Feeds the sources without limit, and lets each of the sinks absorb up to `drain`; both are in
// rising order. An arc carries `scale` times its value. Returns the maximum flow, 0 for each node
// that the sources could send more to and 1 for the others, and whether that cut is the only
// minimum.
std::tuple<double, Buffer<NodeId>, bool> minimum_cut(const Csr& g, double scale,
                                                     std::span<const NodeId> sources,
                                                     std::span<const NodeId> sinks, double drain,
                                                     Context& ctx);

// The summed weight, and the ends, of the arcs from a group to a later one.
std::tuple<double, Buffer<NodePair>> cut_arcs(const Csr& g, std::span<const NodeId> group_of,
                                              Context& ctx);

}  // namespace tiekit::community
