// Referral search for experts (after Yu and Singh, AAMAS 2003): ask whoever has been referred most
// strongly; those who cannot answer refer their most relevant neighbours.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

struct Referrals {
  double sociability_weight;
  double least_match;
  NodeId fan_out;
  NodeId max_depth;
  NodeId answers;
};

// `expertise` and `estimates` hold a row for each node, and `queries` one for each asker or one for
// all, scaled so that a dot product is a match. Returns the people asked in each trial; for each
// answer, its trial and the hops of its chain; and the chains end to end.
std::tuple<Buffer<std::int64_t>, Buffer<std::int64_t>, Buffer<std::int64_t>, Buffer<NodeId>>
referral_search(const Csr& g, const Referrals& rules, std::int64_t topics,
                std::span<const double> expertise, std::span<const double> estimates,
                std::span<const double> sociability, std::span<const double> queries,
                std::span<const NodeId> askers, Context& ctx);

}  // namespace tiekit
