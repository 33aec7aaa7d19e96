// Biconnected blocks of an undirected graph, by one depth-first search (Hopcroft and Tarjan, CACM
// 16(6), 1973). Self-loops belong to no block. O(n + m).
#pragma once

#include "core/csr.hpp"

namespace tiekit {

// A block is its head, through which the search entered it, and the nodes with that `block`.
struct Blocks {
  Buffer<NodeId> preorder;  // The nodes in the order found, one component after another.
  Buffer<NodeId> rank;      // Each node's place in that order.
  Buffer<NodeId> parent;    // kNoNode at the first node of a component.
  Buffer<NodeId> block;     // The block of the edge to the parent; kNoNode without a parent.
  Buffer<NodeId> first;     // For each block, the node found first after its head.

  NodeId count() const { return static_cast<NodeId>(first.size()); }
  NodeId head(NodeId b) const { return parent[first[b]]; }
  NodeId block_of_edge(NodeId u, NodeId v) const { return block[rank[u] > rank[v] ? u : v]; }
};

Blocks find_blocks(const Csr& g, Context& ctx);

}  // namespace tiekit
