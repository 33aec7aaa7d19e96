#include "summarize/cut_off.hpp"

#include <algorithm>

#include "traversal/blocks.hpp"

namespace tiekit {

Buffer<NodeId> contacts_cut_off(const Csr& g, Context& ctx) {
  // Two contacts stay connected just when their edges to the node lie in one block.
  const Blocks blocks = find_blocks(g, ctx);
  Buffer<NodeId> cut_off(g.num_nodes());
  PerWorker<Buffer<NodeId>> scratch(ctx);
  parallel_nodes(ctx, g, [&](NodeId v, int worker) {
    Buffer<NodeId>& in_block = scratch.get(worker, blocks.count(), 0);
    NodeId most = 0;
    for (const NodeId u : g.neighbors(v))
      most = std::max(most, ++in_block[blocks.block_of_edge(u, v)]);
    for (const NodeId u : g.neighbors(v)) in_block[blocks.block_of_edge(u, v)] = 0;
    cut_off[v] = g.degree(v) - most;
  });
  return cut_off;
}

}  // namespace tiekit
