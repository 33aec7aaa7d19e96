// Passing a message to the neighbour that lies nearest its target, with ties broken at random.
// O(degree) distances a hop.
#pragma once

#include "core/csr.hpp"
#include "search/walks.hpp"

namespace tiekit {

// Kleinberg's routing (Nature 406, 2000), which fails where no neighbour is strictly nearer. Each
// node has a coordinate for each of the `periods`, which are infinite for axes that do not wrap.
Walks greedy_routes(const Csr& g, std::span<const double> coordinates,
                    std::span<const double> periods, bool euclidean,
                    std::span<const NodePair> pairs, std::int64_t max_hops, bool keep,
                    std::uint64_t seed, std::int64_t first, Context& ctx);

// Watts, Dodds and Newman's (Science 296, 2002), which goes on regardless. Each node has a leaf
// group in each hierarchy, and the nearest hierarchy counts.
Walks identity_routes(const Csr& g, std::span<const NodeId> groups, NodeId branching,
                      std::span<const NodePair> pairs, std::int64_t max_hops, bool keep,
                      std::uint64_t seed, Context& ctx);

}  // namespace tiekit
