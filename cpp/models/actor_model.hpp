// The stochastic actor-oriented model, on directed graphs without self-loops.
#pragma once

#include "core/csr.hpp"
#include "models/terms.hpp"

namespace tiekit {

// Each effect, summed over the actors.
std::vector<double> actor_statistics(const Csr& g, const Terms& effects, Context& ctx);

// The graph one time unit later.
Buffer<NodePair> actor_evolve(const Csr& g, const Terms& effects, std::span<const double> weights,
                              double rate, std::uint64_t seed, Context& ctx);

// Simulates the runs from `first` on. Each gives the arcs that differ from g and the effects'
// statistics, then the scores of the rate and the weights.
Buffer<double> actor_moments(const Csr& g, const Terms& effects, std::span<const double> weights,
                             double rate, std::int64_t first, std::int64_t runs, std::uint64_t seed,
                             Context& ctx);

}  // namespace tiekit
