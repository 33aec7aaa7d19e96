// index_rows for rows that need no sorting, in no more memory than its result.
#pragma once

#include "core/rows.hpp"

namespace tiekit {

// The rows rise strictly and hold no self-loop; undirected ones start at their lower end.
std::tuple<Csr, RowCensus, Buffer<EdgeId>, Buffer<EdgeId>, Buffer<EdgeId>> index_sorted_rows(
    NodeId num_nodes, std::span<const NodePair> rows, bool directed, Context& ctx);

}  // namespace tiekit
