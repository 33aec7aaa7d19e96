// Collective entity resolution (Bhattacharya and Getoor, TKDD 2007): merge the two most similar
// clusters of references, where similarity mixes their names and the clusters they occur with.
#pragma once

#include <span>

#include "core/csr.hpp"

namespace tiekit {

// Returns each reference's entity, numbered in order of first references.
// `together` links the references that occur together, and has no loops; such are never merged,
// unless `known` says so. `likely` pairs are merged next, except where an initial would join two
// names that are written `in_full`. `alike` holds the similarity of the names that may be compared,
// loops included. `rare_first` discounts clusters with many neighbours.
Buffer<NodeId> resolve_references(const Csr& together, std::span<const NodeId> name_of,
                                  const Csr& alike, std::span<const NodePair> known,
                                  std::span<const NodePair> likely,
                                  std::span<const std::uint8_t> in_full, double alpha,
                                  double threshold, bool rare_first, Context& ctx);

}  // namespace tiekit
