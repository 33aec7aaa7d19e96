// Two ways to rule nodes out of the top by closeness in hops (Bergamini et al., ALENEX 2016): the
// levels of one search bound every node's summed hops, and a search can stop as soon as even the
// best case for the nodes that it has not found falls short.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// Rising nodes, among which are the top k and all that tie with them. Only in an undirected graph
// that is many hops across, such as a road network or a mesh, are any left out. k is at least 1.
Buffer<NodeId> closeness_candidates(const Csr& g, NodeId k, Context& ctx);

// The score is reached^2 / summed hops. Returns each node's two figures, as distance_sums would
// give them, for the sources that were not ruled out; zeros for all other nodes.
std::tuple<Buffer<NodeId>, Buffer<double>> closeness_contenders(const Csr& g,
                                                                std::span<const NodeId> sources,
                                                                double score, Context& ctx);

}  // namespace tiekit
