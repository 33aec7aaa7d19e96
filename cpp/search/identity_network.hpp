// The network of the hierarchical identity model (Watts, Dodds and Newman, Science 296, 2002).
#pragma once

#include <tuple>

#include "core/context.hpp"
#include "core/types.hpp"

namespace tiekit {

// Distinct edges on group_size * branching^(levels - 1) nodes, at least two, and each node's leaf
// group in each hierarchy.
std::tuple<Buffer<NodePair>, Buffer<NodeId>> identity_network(NodeId group_size, NodeId branching,
                                                              int levels, int hierarchies,
                                                              double homophily, EdgeId num_edges,
                                                              std::uint64_t seed, Context& ctx);

}  // namespace tiekit
