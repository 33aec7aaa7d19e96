// The lightest cut into `count` groups among trials of random contraction (Karger, SODA 1993), for
// an undirected graph. Edges of weight zero are never contracted.
#pragma once

#include "core/csr.hpp"

namespace tiekit::community {

Buffer<NodeId> karger(const Csr& g, NodeId count, std::int64_t trials, std::uint64_t seed,
                      Context& ctx);

}  // namespace tiekit::community
