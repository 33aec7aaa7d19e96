// Label propagation (Raghavan, Albert and Kumara, Phys. Rev. E 76, 2007): each node takes the label
// that weighs most among its neighbours. O(m) a round.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit::community {

// Each returns the membership, and for each group the node whose label it carries.
using Labelling = std::tuple<Buffer<NodeId>, Buffer<NodeId>>;

// In random order. A node keeps its label on a tie, and otherwise draws among the best. That
// freezes sparse regions into tiny groups. So if it `grows`, chains and meshes start as patches,
// and in the early rounds any other node whose neighbours' labels all weigh the same takes the
// first of them in a random ranking.
Labelling propagate_randomly(const Csr& g, std::int64_t rounds, bool grows, std::uint64_t seed,
                             Context& ctx);

// All nodes at once, taking the smallest label on a tie. Without a limit (`rounds` of 0) it ends
// when the labels repeat, which they do with a period of 1 or 2.
Labelling propagate_together(const Csr& g, std::int64_t rounds, Context& ctx);

// One colour of a greedy colouring at a time (Cordasco and Gargano, 2010). A node keeps its label
// on a tie, and otherwise takes the largest.
Labelling propagate_by_color(const Csr& g, std::int64_t rounds, Context& ctx);

}  // namespace tiekit::community
