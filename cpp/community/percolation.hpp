// Clique percolation (Palla, Derényi, Farkas and Vicsek, Nature 435, 2005): a community is a chain
// of k-cliques, each of which shares k - 1 nodes with the next.
#pragma once

#include "core/csr.hpp"

namespace tiekit::community {

// Takes a loop-free undirected graph and k >= 3. Returns (community, node) pairs, with repeats;
// communities are distinct numbers in no order. For k > 3 it keeps the maximal cliques, and throws
// std::length_error once they have more than `max_members` members together.
Buffer<NodePair> percolate_cliques(const Csr& g, NodeId k, EdgeId max_members, Context& ctx);

}  // namespace tiekit::community
