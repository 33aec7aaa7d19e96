// SimRank (Jeh and Widom, KDD 2002) for all pairs, by partial sums: O(nm) a round, and one n x n
// matrix that is updated in place, which also saves rounds, as does extrapolating now and then.
#pragma once

#include "core/csr.hpp"

namespace tiekit {

// Follows arcs backwards, and stops once every score is surely within `tolerance`. With n
// rounded up to a multiple of 16, s(a, b) is entry [a / 16][b][a % 16] of the result.
// With `plain`, it never extrapolates, and `tolerance` bounds the last change instead of the error.
Buffer<double> simrank(const Csr& g, double decay, double tolerance, bool plain, Context& ctx);

}  // namespace tiekit
