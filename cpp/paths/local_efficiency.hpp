// Each node's mean of 1 / hops over the pairs of its neighbours, along paths among those neighbours
// (Latora and Marchiori, Physical Review Letters 87(19), 2001).
#pragma once

#include "core/csr.hpp"

namespace tiekit {

// g is undirected and has no loops.
Buffer<double> local_efficiency(const Csr& g, Context& ctx);

}  // namespace tiekit
