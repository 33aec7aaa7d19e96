// Structural equivalence (Lorrain and White 1971; Burt 1976). A node's profile is its row in each
// of several loop-free graphs on the same nodes; two nodes are compared on all columns but their
// own.
#pragma once

#include <span>

#include "core/csr.hpp"

namespace tiekit {

enum class Likeness { kEuclidean, kHamming, kCorrelation, kCosine };

using Profiles = std::vector<Csr>;

double compare(const Profiles& profiles, Likeness measure, NodeId u, NodeId v);

Buffer<double> compare_pairs(const Profiles& profiles, Likeness measure,
                             std::span<const NodePair> pairs, Context& ctx);

// The n x n matrix.
Buffer<double> compare_all(const Profiles& profiles, Likeness measure, Context& ctx);

}  // namespace tiekit
