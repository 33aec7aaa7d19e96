// The walks x -> u -> v -> y, which stand in for common neighbours across a two-mode graph. A walk
// adds the product of its weights and of the shares of u and v. `side` holds 0 or 1 for each node.
#pragma once

#include <span>

#include "links/overlap.hpp"

namespace tiekit {

// Here weights may be negative. With `detour`, for an undirected graph, the walks that take the
// pair's own edge are left out.
Buffer<double> three_step_scores(const Csr& g, OverlapKind kind, std::span<const NodePair> pairs,
                                 bool detour, Context& ctx);

// The k best absent links from any of the sources to the other side.
Links top_three_steps(const Csr& g, OverlapKind kind, std::span<const std::uint8_t> side,
                      std::span<const NodeId> sources, std::int64_t k, Context& ctx);

// The same for each source in turn. Pairs within a side make up for any shortage.
Links top_three_steps_of_each(const Csr& g, OverlapKind kind, std::span<const std::uint8_t> side,
                              std::span<const NodeId> sources, std::int64_t k, Context& ctx);

// The ScoreTally of the positive scores from the sources to eligible nodes, unless `linked` has the
// pair.
Buffer<std::int64_t> tally_three_steps(const Csr& g, OverlapKind kind, const Csr& linked,
                                       std::span<const NodeId> sources,
                                       std::span<const std::uint8_t> eligible,
                                       std::span<const double> cuts, Context& ctx);

}  // namespace tiekit
