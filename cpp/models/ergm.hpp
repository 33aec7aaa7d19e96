// Exponential random graph models, on graphs without self-loops. Statistics are counted from the
// graph without ties, and tables come back row by row.
#pragma once

#include <tuple>

#include "core/csr.hpp"
#include "models/terms.hpp"

namespace tiekit {

std::vector<double> ergm_statistics(const Csr& g, const Terms& terms, Context& ctx);

// For each edge from u to v, the nodes on a two-step path between them.
std::vector<NodeId> shared_partners(const Csr& g, Context& ctx);

// The pairs' change statistics. Each row ends with the non-ties and the ties that share it.
Buffer<double> ergm_pair_table(const Csr& g, const Terms& terms, Context& ctx);

// Runs `chains` chains from g, with `draws` draws each. Returns each draw's statistics and number
// of ties and, with `keep`, all their edges. A chain stops once its ties leave [fewest, most];
// its remaining draws have NaN statistics and the number of ties that stopped it.
std::tuple<Buffer<double>, Buffer<EdgeId>, Buffer<NodePair>> ergm_sample(
    const Csr& g, const Terms& terms, std::span<const double> theta, std::int64_t burn_in,
    std::int64_t interval, std::int64_t chains, std::int64_t draws, EdgeId fewest, EdgeId most,
    bool keep, std::uint64_t seed, Context& ctx);

}  // namespace tiekit
