// Greedy influence maximisation by simulation (Leskovec et al., KDD 2007). Every gain is measured
// on the same live-arc graphs, trials 0 to trials - 1, so the estimate is exactly submodular and
// laziness changes nothing. Holds one bit for each node and trial.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// The seeds in order, and for each the nodes that it adds in as many fresh trials.
std::tuple<Buffer<NodeId>, Buffer<std::int64_t>> celf(const Csr& g, double common,
                                                      std::span<const double> starts, NodeId k,
                                                      std::int64_t trials, std::uint64_t seed,
                                                      Context& ctx);

}  // namespace tiekit
