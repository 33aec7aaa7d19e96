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

// One thread needs no atomics, and can hook without asking whether the roots differ.
void link_alone(const Csr& g, NodeId* parent) {
  const auto root_of = [&](NodeId v) {
    NodeId root = parent[parent[v]];
    while (parent[root] != root) {
      parent[root] = parent[parent[root]];
      root = parent[root];
    }
    parent[v] = root;
    return root;
  };
  const bool directed = g.directed();
  for (NodeId u = 0; u < g.num_nodes(); ++u) {
    NodeId own = root_of(u);
    for (const NodeId v : g.neighbors(u)) {
      if (!directed && v > u) break;
      const NodeId other = root_of(v);
      parent[std::max(own, other)] = std::min(own, other);
      own = std::min(own, other);
    }
  }
}

void link_in_parallel(const Csr& g, std::span<NodeId> parent, Context& ctx) {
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
}

}  // namespace

Buffer<NodeId> weak_components(const Csr& g, Context& ctx) {
  Buffer<NodeId> parent(g.num_nodes());
  std::iota(parent.begin(), parent.end(), 0);
  // Sampling skips few arcs of a sparse graph, and threads do not pay on a small one.
  if (g.num_arcs() <= std::min<EdgeId>(EdgeId{8} * g.num_nodes(), 1 << 18) &&
      g.num_nodes() <= 1 << 18) {
    link_alone(g, parent.data());
  } else {
    link_in_parallel(g, parent, ctx);
  }
  NodeId count = 0;
  for (NodeId v = 0; v < g.num_nodes(); ++v) {
    parent[v] = parent[v] == v ? count++ : parent[parent[v]];
  }
  return parent;
}

}  // namespace tiekit
