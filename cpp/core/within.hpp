// The rows that join two of some `nodes`, for which `kept` is not 0. Both functions give their
// rising numbers, and their ends as places among `nodes`.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

using RowsWithin = std::tuple<Buffer<EdgeId>, Buffer<NodePair>>;

// By reading every row.
RowsWithin rows_within(std::span<const NodePair> rows, std::span<const NodeId> nodes,
                       std::span<const std::uint8_t> kept, Context& ctx);

// By reading only the arcs of `nodes`, where each row is an edge of its own.
RowsWithin edges_within(const Csr& g, std::span<const EdgeId> edge_of_arc,
                        std::span<const NodePair> rows, std::span<const NodeId> nodes,
                        std::span<const std::uint8_t> kept, Context& ctx);

}  // namespace tiekit
