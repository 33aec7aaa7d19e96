// Young's diffusion of innovations: a coordination game in which nodes revise their choice, at rate
// one each, by a noisy best response to the nodes with arcs to them. O(degree) a revision.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// A node gains `for_new` for each unit of weight from an adopter if it adopts, and `for_old` for
// each from the others if it does not. `times` rise, and the last ends the trial. Returns, for each
// trial in [first, last), the adopters at each time and when they first numbered `enough`; and for
// each node, the trials that it ended as an adopter.
std::tuple<Buffer<NodeId>, Buffer<double>, Buffer<std::int32_t>> adoption_trials(
    const Csr& g, double for_new, double for_old, std::span<const double> tastes, double beta,
    std::span<const NodeId> seeds, std::span<const double> times, NodeId enough, std::uint64_t seed,
    std::int64_t first, std::int64_t last, Context& ctx);

}  // namespace tiekit
