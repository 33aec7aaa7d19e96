// Closeness, in hops, for the nodes that can reach a given score. A search stops as soon as even
// the best case for the nodes it has not found falls short (Bergamini et al., ALENEX 2016).
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// The score is reached^2 / summed hops. Returns each node's two figures, as distance_sums would
// give them, for the sources that were not ruled out; zeros for all other nodes.
std::tuple<Buffer<NodeId>, Buffer<double>> closeness_contenders(const Csr& g,
                                                                std::span<const NodeId> sources,
                                                                double score, Context& ctx);

}  // namespace tiekit
