// The CSR of rows that need no sorting, in no more memory than its result.
#pragma once

#include "core/rows.hpp"

namespace tiekit {

// The rows rise strictly and hold no self-loop; undirected ones all start at their lower end, or
// all at their higher. Each is then an edge of its own. Each arc's edge is left empty unless
// `numbered`.
std::tuple<Csr, RowCensus, Buffer<EdgeId>> index_sorted_rows(NodeId num_nodes,
                                                             std::span<const NodePair> rows,
                                                             bool directed, bool numbered,
                                                             Context& ctx);

}  // namespace tiekit
