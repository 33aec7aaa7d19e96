// VoteRank (Zhang et al., Sci. Rep. 6, 27823, 2016). A node gets the votes of the nodes it points
// to. The winner votes no more, and its voters lose one over the mean degree. Votes are kept as
// exact integers, so ties go to the first node. O(m + n log n) plus the arcs into weakened voters.
#pragma once

#include "core/csr.hpp"

namespace tiekit {

// Up to `count` winners in order; fewer if the votes run out.
Buffer<NodeId> voterank(const Csr& g, NodeId count, Context& ctx);

}  // namespace tiekit
