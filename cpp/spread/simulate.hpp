// Cascades from given seeds, which are distinct. g, common and starts make an Influence.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// The size of each trial in [first, last), the nodes that any reached, rising, and how often.
std::tuple<Buffer<std::int64_t>, Buffer<NodeId>, Buffer<std::int32_t>> cascade_trials(
    const Csr& g, double common, std::span<const double> starts, std::span<const NodeId> seeds,
    std::uint64_t seed, std::int64_t first, std::int64_t last, Context& ctx);

// For each seed, the nodes that it adds to those before it, in each trial of [first, last).
Buffer<std::int64_t> seed_gains(const Csr& g, double common, std::span<const double> starts,
                                std::span<const NodeId> seeds, std::uint64_t seed,
                                std::int64_t first, std::int64_t last, Context& ctx);

// The round in which trial 0 activates each node, or -1.
Buffer<NodeId> cascade_rounds(const Csr& g, double common, std::span<const double> starts,
                              std::span<const NodeId> seeds, std::uint64_t seed, Context& ctx);

// The same under linear thresholds that are given, not drawn.
Buffer<NodeId> fixed_threshold_rounds(const Csr& g, double common, std::span<const NodeId> seeds,
                                      std::span<const double> thresholds, Context& ctx);

}  // namespace tiekit
