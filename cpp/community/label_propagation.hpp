// Label propagation (Raghavan, Albert and Kumara, Phys. Rev. E 76, 2007): each node takes the label
// that weighs most among its neighbours. O(m) a round.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit::community {

// Each returns the membership, and for each group the node whose label it carries.
using Labelling = std::tuple<Buffer<NodeId>, Buffer<NodeId>>;

// In random order. A node keeps its label on a tie, and otherwise draws among the best. But in the
// `drift_rounds` after the first, one whose neighbours' labels all weigh the same takes the one
// that comes first in a random ranking. Without that, chains and meshes freeze into tiny groups.
Labelling propagate_randomly(const Csr& g, std::int64_t rounds, std::int64_t drift_rounds,
                             std::uint64_t seed, Context& ctx);

// All nodes at once, taking the smallest label on a tie. Without a limit (`rounds` of 0) it ends
// when the labels repeat, which they do with a period of 1 or 2.
Labelling propagate_together(const Csr& g, std::int64_t rounds, Context& ctx);

// One colour of a greedy colouring at a time (Cordasco and Gargano, 2010). A node keeps its label
// on a tie, and otherwise takes the largest.
Labelling propagate_by_color(const Csr& g, std::int64_t rounds, Context& ctx);

}  // namespace tiekit::community
