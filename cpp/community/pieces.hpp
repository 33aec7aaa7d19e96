// Parts of a graph, each as a graph of its own, for the methods that divide again and again.
#pragma once

#include <span>
#include <vector>

#include "core/csr.hpp"

namespace tiekit::community {

struct Piece {
  Buffer<NodeId> nodes;  // What its nodes are in the whole graph, in rising order.
  Csr graph;

  NodeId size() const { return graph.num_nodes(); }
};

Piece whole(const Csr& g);

// One piece for each group of two or more nodes, without the arcs between groups. O(n + m).
std::vector<Piece> divide(const Piece& piece, std::span<const NodeId> group_of, Context& ctx);

}  // namespace tiekit::community
