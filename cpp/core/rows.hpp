// From the rows of a user's edge list, repeats and all, to edges and arcs.
#pragma once

#include <span>
#include <tuple>

#include "core/build.hpp"

namespace tiekit {

struct RowCensus {
  EdgeId loops = 0;      // Distinct self-loops.
  EdgeId loop_rows = 0;  // Rows that are self-loops.
  // Undirected only: the pairs listed both ways, and those listed equally often each way.
  EdgeId mirrored = 0;
  EdgeId balanced = 0;

  RowCensus& operator+=(const RowCensus& other);
};

std::tuple<Csr, RowCensus> build_from_rows(NodeId num_nodes, std::span<const NodePair> rows,
                                           bool directed, Context& ctx);

// The same, followed by each arc's edge, each row's edge and each edge's first row. Edges are
// numbered by first appearance; when no row repeats, the last two arrays are left empty.
std::tuple<Csr, RowCensus, Buffer<EdgeId>, Buffer<EdgeId>, Buffer<EdgeId>> index_rows(
    NodeId num_nodes, std::span<const NodePair> rows, bool directed, Context& ctx);

// One value an edge from one value a row.
Buffer<double> combine_rows(std::span<const double> values, std::span<const EdgeId> edge_of_row,
                            EdgeId num_edges, Combine how, Context& ctx);

// g with one value an edge laid along its arcs.
Csr with_edge_values(const Csr& g, std::span<const double> values,
                     std::span<const EdgeId> edge_of_arc, Context& ctx);

}  // namespace tiekit
