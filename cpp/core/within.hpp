// The rows that join two kept nodes, in rising order. `kept` holds 0 or 1 for each node.
#pragma once

#include <span>

#include "core/csr.hpp"

namespace tiekit {

// By reading every row.
Buffer<EdgeId> rows_within(std::span<const NodePair> rows, std::span<const std::uint8_t> kept,
                           Context& ctx);

// By reading only the arcs of `nodes`, the kept ones, where each row is an edge of its own.
Buffer<EdgeId> edges_within(const Csr& g, std::span<const EdgeId> edge_of_arc,
                            std::span<const NodeId> nodes, std::span<const std::uint8_t> kept,
                            Context& ctx);

}  // namespace tiekit
