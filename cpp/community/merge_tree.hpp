// Hierarchies as lists of merges, named as SciPy names them: the n nodes are 0 to n - 1, and merge
// i makes the group n + i.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit::community {

// The merges that build nested levels, and each merge's level, counted from 1. parents[l] gives the
// group on the next level of each group of level l. The top level is `membership`; a group that
// straddles two of its groups is split between them.
std::tuple<Buffer<NodePair>, Buffer<NodeId>> merges_of_levels(
    std::span<const Buffer<NodeId>> parents, std::span<const NodeId> membership, Context& ctx);

// Each node's group after the merges.
Buffer<NodeId> apply_merges(NodeId num_nodes, std::span<const NodePair> merges, Context& ctx);

// The number of nodes in the group that each merge makes.
Buffer<NodeId> merge_sizes(NodeId num_nodes, std::span<const NodePair> merges, Context& ctx);

// The modularity before any merge, and after each. O(m log n).
Buffer<double> merge_modularities(const Csr& g, std::span<const NodePair> merges, double resolution,
                                  Context& ctx);

}  // namespace tiekit::community
