// Reducing blocks of scores, one row of n for each source, whatever method gave them. In an
// undirected graph a pair is counted in the row of its smaller id, except by best_in_each_row.
#pragma once

#include "links/best_links.hpp"

namespace tiekit {

// The k best absent links of the block.
Links best_in_rows(const Csr& g, std::span<const NodeId> sources, std::span<const double> rows,
                   std::int64_t k, Context& ctx);

Links best_in_each_row(const Csr& g, std::span<const NodeId> sources, std::span<const double> rows,
                       std::int64_t k, Context& ctx);

// The ScoreTally of the pairs that end at an eligible node and are absent from `linked`.
Buffer<std::int64_t> tally_rows(const Csr& linked, std::span<const NodeId> sources,
                                std::span<const double> rows,
                                std::span<const std::uint8_t> eligible,
                                std::span<const double> cuts, Context& ctx);

}  // namespace tiekit
