// SIR, SEIR and SIS, event by event (Kiss, Miller and Simon, Mathematics of Epidemics on Networks,
// 2017). An infection draws its own periods and a delay for each arc, and a node keeps only its
// earliest pending infection. Discrete time is the same process with every wait rounded up, since a
// geometric wait is a rounded exponential one. O(degree + log n) an infection.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

struct Disease {
  // Rates, which may be infinite in discrete time. Arc values multiply `transmission`.
  double transmission;
  double recovery;
  double onset;
  bool latent;     // SEIR: the infected wait for their onset.
  bool reinfects;  // SIS: the recovered are susceptible again.
  bool discrete;
  double horizon;
};

// Trials [first, last), from distinct seeds that are not immune. Returns:
// - for each trial, the nodes ever infected, the most infectious at once, when that was first
//   reached, and when the last change came (the horizon, if anyone is still ill then);
// - for each node, the trials that infected it;
// - for each multiple of `step`, and each of S, E, I and R, the change since the time before in
//   three sums over the trials: of the count, and of the low and high 32 bits of its square.
std::tuple<Buffer<std::int64_t>, Buffer<std::int64_t>, Buffer<double>, Buffer<double>,
           Buffer<std::int32_t>, Buffer<std::int64_t>>
epidemic_trials(const Csr& g, const Disease& disease, std::span<const NodeId> seeds,
                std::span<const NodeId> immune, double step, std::uint64_t seed, std::int64_t first,
                std::int64_t last, Context& ctx);

// The infections of trial 0, in order: (infector, node), with kNoNode for a seed, and in threes
// the times of infection, onset and recovery.
std::tuple<Buffer<NodePair>, Buffer<double>> outbreak(const Csr& g, const Disease& disease,
                                                      std::span<const NodeId> seeds,
                                                      std::span<const NodeId> immune,
                                                      std::uint64_t seed, Context& ctx);

}  // namespace tiekit
