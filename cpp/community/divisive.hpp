// Communities by removing the edges that most shortest paths cross. The graph has no self-loops.
#pragma once

#include <tuple>

#include "core/csr.hpp"

namespace tiekit::community {

// Girvan and Newman (PNAS 99, 2002), until there are `count` groups or no edges. Betweenness counts
// hops, is divided by the edge's value, and is recomputed only in the component that changed.
// Returns the merges and their levels (see merge_tree.hpp), then the removed edges and their
// scores.
std::tuple<Buffer<NodePair>, Buffer<NodeId>, Buffer<NodePair>, Buffer<double>> girvan_newman(
    const Csr& g, NodeId count, Context& ctx);

// Tyler, Wilkinson and Huberman (2003) on an undirected graph: each run's membership, one after
// another. Betweenness is estimated from `samples` sources.
Buffer<NodeId> tyler_runs(const Csr& g, std::int64_t runs, NodeId samples, std::uint64_t seed,
                          Context& ctx);

}  // namespace tiekit::community
