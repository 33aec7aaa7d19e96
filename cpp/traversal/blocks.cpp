#include "traversal/blocks.hpp"

#include <algorithm>

#include "core/trials.hpp"

namespace tiekit {

Blocks find_blocks(const Csr& g, Context& ctx) {
  struct Frame {
    const NodeId* next;
    const NodeId* last;
    NodeId node;
    NodeId low;  // The least rank that an edge from the node's subtree reaches.
  };
  const NodeId n = g.num_nodes();
  Buffer<NodeId> preorder(n);
  Buffer<NodeId> rank(n, kNoNode);
  Buffer<NodeId> parent(n);
  Buffer<NodeId> block(n);  // At first, whether the node starts one.
  Buffer<Frame> frames(n);
  NodeId found = 0;
  Pacer pacer;
  const auto enter = [&](NodeId v, NodeId from) {
    if (found % 4096 == 0) ctx.checkpoint();
    parent[v] = from;
    preorder[found] = v;
    rank[v] = found;
    const auto row = g.neighbors(v);
    return Frame{row.data(), row.data() + row.size(), v, found++};
  };
  for (NodeId root = 0; root < n; ++root) {
    if (rank[root] != kNoNode) continue;
    NodeId depth = 0;
    Frame top = enter(root, kNoNode);
    while (true) {
      while (top.next != top.last) {
        const NodeId w = *top.next++;
        if (rank[w] != kNoNode) {
          top.low = std::min(top.low, rank[w]);
        } else {
          frames[depth++] = top;
          top = enter(w, top.node);
        }
      }
      if (depth == 0) break;
      pacer.spend(1, ctx);
      const Frame done = top;
      top = frames[--depth];
      block[done.node] = done.low >= rank[top.node];
      top.low = std::min(top.low, done.low);
    }
  }
  Buffer<NodeId> first(n);
  NodeId count = 0;
  for (const NodeId v : preorder) {
    pacer.spend(1, ctx);
    if (parent[v] == kNoNode) {
      block[v] = kNoNode;
      continue;
    }
    const NodeId starts = block[v];
    const NodeId above = block[parent[v]];
    block[v] = above + starts * (count - above);
    first[count] = v;
    count += starts;
  }
  first.resize(count);
  return {std::move(preorder), std::move(rank), std::move(parent), std::move(block),
          std::move(first)};
}

}  // namespace tiekit
