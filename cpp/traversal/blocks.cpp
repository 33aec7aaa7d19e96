#include "traversal/blocks.hpp"

#include <algorithm>

namespace tiekit {

Blocks find_blocks(const Csr& g, Context& ctx) {
  const NodeId n = g.num_nodes();
  Blocks found;
  auto& [preorder, rank, parent, block, first] = found;
  preorder.reserve(n);
  rank.assign(n, kNoNode);
  parent.assign(n, kNoNode);
  Buffer<NodeId> low(n);  // The least rank that an edge from the node's subtree reaches.
  Buffer<EdgeId> next_arc(g.offsets().begin(), g.offsets().end());
  const auto enter = [&](NodeId v) {
    if (found.preorder.size() % 4096 == 0) ctx.checkpoint();
    found.rank[v] = low[v] = static_cast<NodeId>(found.preorder.size());
    found.preorder.push_back(v);
  };
  for (NodeId root = 0; root < n; ++root) {
    if (rank[root] != kNoNode) continue;
    enter(root);
    for (NodeId u = root; u != kNoNode;) {
      EdgeId arc = next_arc[u];
      NodeId least = low[u];
      for (; arc < g.end(u) && rank[g.target(arc)] != kNoNode; ++arc) {
        least = std::min(least, rank[g.target(arc)]);
      }
      low[u] = least;
      if (arc < g.end(u)) {
        next_arc[u] = arc + 1;
        parent[g.target(arc)] = u;
        u = g.target(arc);
        enter(u);
      } else {
        u = parent[u];
        if (u != kNoNode) low[u] = std::min(low[u], least);
      }
    }
  }
  block.assign(n, kNoNode);
  for (const NodeId v : preorder) {
    if (parent[v] == kNoNode) continue;
    const bool starts_block = low[v] >= rank[parent[v]];
    block[v] = starts_block ? found.count() : block[parent[v]];
    if (starts_block) first.push_back(v);
  }
  return found;
}

}  // namespace tiekit
