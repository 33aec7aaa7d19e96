#include "traversal/components.hpp"

#include <algorithm>
#include <numeric>

#include "core/relaxed.hpp"

namespace tiekit {
namespace {

constexpr NodeId kSampledArcs = 2;

void link(NodeId* parent, NodeId u, NodeId v) {
  while (true) {
    const NodeId above_u = load_relaxed(parent[u]);
    const NodeId above_v = load_relaxed(parent[v]);
    if (above_u == above_v) return;
    // Climb on the side with the larger parent, halving its path.
    const NodeId climber = above_u > above_v ? u : v;
    const auto [low, high] = std::minmax({above_u, above_v});
    if (climber != high) {
      store_relaxed(parent[climber], load_relaxed(parent[high]));
    } else if (replace_relaxed(parent[high], high, low)) {
      return;
    }
    u = high;
    v = low;
  }
}

// Parents come before their children, so one pass in order reaches the roots.
void flatten(std::span<NodeId> parent) {
  for (NodeId& above : parent) above = parent[above];
}

NodeId likely_giant(std::span<const NodeId> root) {
  NodeId leader = kNoNode;
  NodeId lead = 0;
  for (std::size_t v = 0; v < root.size(); v += 1 + root.size() / 256) {
    if (lead == 0) leader = root[v];
    lead += root[v] == leader ? 1 : -1;
  }
  return leader;
}

}  // namespace

Buffer<NodeId> weak_components(const Csr& g, Context& ctx) {
  Buffer<NodeId> parent(g.num_nodes());
  std::iota(parent.begin(), parent.end(), 0);
  parallel_for(ctx, g.num_nodes(), [&](NodeId u) {
    for (const NodeId v : g.neighbors(u).first(std::min(g.degree(u), kSampledArcs))) {
      link(parent.data(), u, v);
    }
  });
  flatten(parent);
  // An arc that leaves the giant is seen from its other end only in an undirected graph.
  const NodeId skipped = g.directed() ? kNoNode : likely_giant(parent);
  parallel_nodes(ctx, g, [&](NodeId u, int /*worker*/) {
    if (g.degree(u) <= kSampledArcs || load_relaxed(parent[u]) == skipped) return;
    for (const NodeId v : g.neighbors(u).subspan(kSampledArcs)) link(parent.data(), u, v);
  });
  NodeId count = 0;
  for (NodeId v = 0; v < g.num_nodes(); ++v) {
    parent[v] = parent[v] == v ? count++ : parent[parent[v]];
  }
  return parent;
}

}  // namespace tiekit
