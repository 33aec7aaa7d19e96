#include "structure/cut_points.hpp"

#include <algorithm>

#include "traversal/blocks.hpp"

namespace tiekit {
namespace {

Buffer<EdgeId> block_sizes(const Blocks& blocks) {
  Buffer<EdgeId> size(blocks.count(), 1);
  for (const NodeId block : blocks.block) {
    if (block != kNoNode) ++size[block];
  }
  return size;
}

}  // namespace

Buffer<NodeId> articulation_points(const Csr& g, Context& ctx) {
  const Blocks blocks = find_blocks(g, ctx);
  Buffer<NodeId> headed(g.num_nodes(), 0);
  for (NodeId block = 0; block < blocks.count(); ++block) ++headed[blocks.head(block)];
  Buffer<NodeId> points;
  for (NodeId v = 0; v < g.num_nodes(); ++v) {
    if (headed[v] + (blocks.block[v] != kNoNode) > 1) points.push_back(v);
  }
  return points;
}

Buffer<std::uint8_t> are_bridges(const Csr& g, std::span<const NodePair> edges, Context& ctx) {
  const Blocks blocks = find_blocks(g, ctx);
  const Buffer<EdgeId> size = block_sizes(blocks);
  Buffer<NodeId> hangs_from(g.num_nodes(), kNoNode);
  for (NodeId block = 0; block < blocks.count(); ++block) {
    if (size[block] == 2) hangs_from[blocks.first[block]] = blocks.head(block);
  }
  Buffer<std::uint8_t> is_bridge(edges.size());
  parallel_for(ctx, edges.size(), [&](std::size_t i) {
    const auto [u, v] = edges[i];
    is_bridge[i] = hangs_from[u] == v || hangs_from[v] == u;
  });
  return is_bridge;
}

std::tuple<Buffer<NodeId>, Buffer<EdgeId>> block_members(const Csr& g, Context& ctx) {
  const Blocks blocks = find_blocks(g, ctx);
  Buffer<EdgeId> cursor = block_sizes(blocks);
  ctx.checkpoint();
  EdgeId total = 0;
  for (EdgeId& at : cursor) {
    const EdgeId size = std::exchange(at, total);
    total += size;
  }
  // The blocks that each node heads, as linked lists.
  Buffer<NodeId> headed(g.num_nodes(), kNoNode);
  Buffer<NodeId> next(blocks.count());
  for (NodeId block = 0; block < blocks.count(); ++block) {
    if (block % kGrain == 0) ctx.checkpoint();
    next[block] = std::exchange(headed[blocks.head(block)], block);
  }
  Buffer<NodeId> members(total);
  for (NodeId v = 0; v < g.num_nodes(); ++v) {
    if (v % kGrain == 0) ctx.checkpoint();
    if (blocks.block[v] != kNoNode) members[cursor[blocks.block[v]]++] = v;
    for (NodeId block = headed[v]; block != kNoNode; block = next[block]) {
      members[cursor[block]++] = v;
    }
  }
  return {std::move(members), std::move(cursor)};
}

}  // namespace tiekit
