// Aggregates of operators over sets of nodes (after Karamon, Matsuo and Ishizuka, AAAI 2008). One
// search from each member serves every set that holds it, so no table of all pairs is needed.
// Graphs are undirected and have no self-loops.
//
// A set gets 20 numbers: sum, mean, max and min, all 0 for an empty list, of five operators:
//   over its pairs, whether they are adjacent; over its connected pairs, their distance;
//   over its members, their distance to the centre; over its pairs, the centre's part in their
//   shortest paths; over its members, their degree.
#pragma once

#include <span>

#include "core/csr.hpp"

namespace tiekit {

// Two sets a centre: the other nodes within `radius`, and the chosen ones among those. The centre's
// part is the share of the shortest paths that pass it.
Buffer<double> ball_statistics(const Csr& g, std::span<const NodeId> centres, NodeId radius,
                               std::span<const std::uint8_t> chosen, Context& ctx);

// Four sets a pair: the intersection and the union of the two balls, at radius 1 and then 2. The
// nearer end is the centre, and its part is whether an edge between the two ends would lie on a
// shortest path.
Buffer<double> pair_statistics(const Csr& g, std::span<const NodePair> pairs, Context& ctx);

// Five numbers for each list of nodes: the edges among them, their connected pairs, those pairs'
// mean distance, the other nodes that they reach, and the mean distance to those.
Buffer<double> friend_statistics(const Csr& g, std::span<const EdgeId> offsets,
                                 std::span<const NodeId> friends, Context& ctx);

}  // namespace tiekit
