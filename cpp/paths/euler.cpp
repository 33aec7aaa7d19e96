#include "paths/euler.hpp"

#include <algorithm>
#include <numeric>

#include "core/parallel.hpp"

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
  // Each node's ways out lie together, from next[v] to stop[v], in the order of the rows.
  struct Way {
    EdgeId row;
    NodeId to;
  };
  Buffer<EdgeId> stop(num_nodes, 0);
  for (const auto [u, v] : rows) {
    ++stop[u];
    stop[v] += !directed;
  }
  std::partial_sum(stop.begin(), stop.end(), stop.begin());
  Buffer<EdgeId> next = stop;
  Buffer<Way> ways(stop.back());
  for (EdgeId row = std::ssize(rows) - 1; row >= 0; --row) {
    if (row % kGrain == 0) ctx.checkpoint();
    const auto [u, v] = rows[row];
    ways[--next[u]] = {row, v};
    if (!directed) ways[--next[v]] = {row, u};
  }
  std::vector<bool> used(directed ? 0 : rows.size());
  Buffer<NodeId> trail{start};
  Buffer<NodeId> walk;
  for (std::size_t steps = 0; !trail.empty(); ++steps) {
    if (steps % 4096 == 0) ctx.checkpoint();
    const NodeId u = trail.back();
    if (next[u] == stop[u]) {
      walk.push_back(u);
      trail.pop_back();
      continue;
    }
    const Way way = ways[next[u]++];
    if (!directed && used[way.row]) continue;
    if (!directed) used[way.row] = true;
    trail.push_back(way.to);
  }
  if (walk.size() <= rows.size()) return {};
  std::ranges::reverse(walk);
  return walk;
}

}  // namespace tiekit
