// TidalTrust (Golbeck, 2005). One search from a source serves all its targets, and goes no deeper
// than they need; each target then costs the arcs into its own strong shortest paths.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// For each pair, the rating, the threshold and the hops; NaN, NaN and -1 without a path. Pairs
// with one source should lie together. Takes no self-loops.
std::tuple<Buffer<double>, Buffer<double>, Buffer<NodeId>> tidal_trust(
    const Csr& g, std::span<const NodePair> pairs, NodeId max_depth, Context& ctx);

}  // namespace tiekit
