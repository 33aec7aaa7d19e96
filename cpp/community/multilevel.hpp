// Louvain (Blondel et al., J. Stat. Mech. 2008) and Leiden (Traag, Waltman and van Eck, Sci. Rep.
// 9, 2019): move nodes, make each group one node, and repeat. O(n + m) memory, and O(n) a thread.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit::community {

// Returns the membership, and the merges that lead to it with their levels (see merge_tree.hpp).
//   masses:      empty for modularity. Otherwise each node's masses (see masses.hpp): one, or
//                pairs; `resolution` is then the factor itself.
//   initial:     each node's community at the start, or empty for singletons.
//   refine:      Leiden rather than Louvain.
//   iterations:  the most runs, each from the result of the last. One that gains nothing is the
//   end. tolerance:   Louvain ends at a level that gains no more than this share of the total
//   weight.
std::tuple<Buffer<NodeId>, Buffer<NodePair>, Buffer<NodeId>> multilevel(
    const Csr& g, std::span<const double> masses, double resolution,
    std::span<const NodeId> initial, bool refine, std::int64_t iterations, std::int64_t max_levels,
    double tolerance, std::uint64_t seed, Context& ctx);

}  // namespace tiekit::community
