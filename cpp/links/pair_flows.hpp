// The maximum flow, or minimum cut, between given pairs.
#pragma once

#include "core/csr.hpp"

namespace tiekit {

// Arc values are capacities. A node paired with itself gets 0.
Buffer<double> pair_flows(const Csr& g, std::span<const NodePair> pairs, Context& ctx);

}  // namespace tiekit
