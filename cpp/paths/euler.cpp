#include "paths/euler.hpp"

#include <algorithm>
#include <numeric>

namespace tiekit {
namespace {

// Where a walk can begin, given the degrees; kNoNode if nowhere.
NodeId first_node(NodeId num_nodes, std::span<const NodePair> rows, bool directed, bool closed,
                  NodeId wanted) {
  Buffer<EdgeId> surplus(num_nodes, 0);
  for (const auto [u, v] : rows) {
    ++surplus[u];
    --surplus[v];
  }
  Buffer<NodeId> starts;
  for (NodeId v = 0; v < num_nodes; ++v) {
    if (directed && surplus[v] > 1) return kNoNode;
    if (directed ? surplus[v] == 1 : surplus[v] % 2 != 0) starts.push_back(v);
  }
  if (starts.empty()) return wanted == kNoNode ? rows[0].source : wanted;
  if (closed || starts.size() > (directed ? 1 : 2)) return kNoNode;
  if (wanted == kNoNode) return starts[0];
  return wanted == starts.front() || wanted == starts.back() ? wanted : kNoNode;
}

}  // namespace

Buffer<NodeId> euler_path(NodeId num_nodes, std::span<const NodePair> rows, bool directed,
                          bool closed, NodeId start, Context& ctx) {
  start = first_node(num_nodes, rows, directed, closed, start);
  if (start == kNoNode) return {};
  // Each node's unused rows, as a linked list. Entry 2r leaves r's source, and 2r + 1 its target.
  Buffer<EdgeId> head(num_nodes, kNoArc);
  Buffer<EdgeId> link(2 * rows.size());
  for (EdgeId row = std::ssize(rows) - 1; row >= 0; --row) {
    link[2 * row] = std::exchange(head[rows[row].source], 2 * row);
    if (!directed) link[2 * row + 1] = std::exchange(head[rows[row].target], 2 * row + 1);
  }
  Buffer<std::uint8_t> used(rows.size(), 0);
  Buffer<NodeId> trail{start};
  Buffer<NodeId> walk;
  for (std::size_t steps = 0; !trail.empty(); ++steps) {
    if (steps % 4096 == 0) ctx.checkpoint();
    const NodeId u = trail.back();
    const EdgeId entry = head[u];
    if (entry == kNoArc) {
      walk.push_back(u);
      trail.pop_back();
      continue;
    }
    head[u] = link[entry];
    const NodePair row = rows[entry / 2];
    if (std::exchange(used[entry / 2], 1) == 0)
      trail.push_back(entry % 2 == 0 ? row.target : row.source);
  }
  if (walk.size() <= rows.size()) return {};
  std::ranges::reverse(walk);
  return walk;
}

}  // namespace tiekit
