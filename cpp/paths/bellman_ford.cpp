#include "paths/bellman_ford.hpp"

#include <cmath>

namespace tiekit {
namespace {

constexpr NodeId kDetached = -1;

// The tree of best paths, as a ring in preorder: a subtree is the run of deeper nodes after its
// root.
struct PathTree {
  struct Link {
    NodeId before;
    NodeId after;
    NodeId depth;
  };
  Buffer<Link> ring;
  Buffer<NodeId> parent;

  PathTree(NodeId n, NodeId root) : ring(n, {root, root, kDetached}), parent(n, kNoNode) {
    ring[root].depth = 0;
  }
  bool holds(NodeId v) const { return ring[v].depth != kDetached; }
  bool is_below(NodeId v, NodeId top) const {
    for (NodeId w = top; w != v;) {
      w = ring[w].after;
      if (ring[w].depth <= ring[top].depth) return false;
    }
    return true;
  }
  void cut(NodeId top) {
    NodeId w = ring[top].after;
    for (; ring[w].depth > ring[top].depth; w = ring[w].after) ring[w].depth = kDetached;
    ring[ring[top].before].after = w;
    ring[w].before = ring[top].before;
  }
  void attach(NodeId v, NodeId above) {
    parent[v] = above;
    ring[v] = {above, ring[above].after, ring[above].depth + 1};
    ring[ring[v].after].before = ring[above].after = v;
  }
};

// The cycle from `first` down the tree to `last`, or nothing if only rounding made it look
// negative.
Buffer<NodeId> negative_cycle(const Csr& g, const PathTree& tree, NodeId first, NodeId last) {
  Buffer<NodeId> cycle{last};
  while (cycle.back() != first) cycle.push_back(tree.parent[cycle.back()]);
  std::ranges::reverse(cycle);
  double total = 0;
  double rounding = 0;
  for (std::size_t i = 0; i < cycle.size(); ++i) {
    const double length = g.value(g.find_arc(cycle[i], cycle[(i + 1) % cycle.size()]));
    total += length;
    if (length != std::floor(length)) rounding += 0x1p-52 * (std::abs(length) + std::abs(total));
  }
  return total < -rounding ? cycle : Buffer<NodeId>();
}

}  // namespace

std::tuple<Buffer<double>, Buffer<NodeId>, Buffer<NodeId>> bellman_ford(const Csr& g, NodeId source,
                                                                        Context& ctx) {
  Buffer<double> distance(g.num_nodes(), kInfinity);
  Buffer<std::uint8_t> queued(g.num_nodes(), 0);
  PathTree tree(g.num_nodes(), source);
  Buffer<NodeId> round{source};
  Buffer<NodeId> next_round;
  distance[source] = 0;
  for (std::size_t scans = 0; !round.empty(); round.swap(next_round), next_round.clear()) {
    for (const NodeId u : round) {
      if (scans++ % 256 == 0) ctx.checkpoint();
      queued[u] = 0;
      if (!tree.holds(u)) continue;
      for (EdgeId arc = g.begin(u), last = g.end(u); arc < last; ++arc) {
        const NodeId v = g.target(arc);
        const double there = distance[u] + g.value(arc);
        // Rounding can swallow an ancestor's gain, and a detached node must still come back.
        if (there > distance[v] || (there == distance[v] && tree.holds(v))) continue;
        if (tree.holds(v)) {
          if (tree.is_below(u, v)) {
            Buffer<NodeId> cycle = negative_cycle(g, tree, v, u);
            if (cycle.empty()) continue;
            return {std::move(distance), std::move(tree.parent), std::move(cycle)};
          }
          tree.cut(v);
        }
        distance[v] = there;
        tree.attach(v, u);
        if (std::exchange(queued[v], 1) == 0) next_round.push_back(v);
      }
    }
  }
  return {std::move(distance), std::move(tree.parent), Buffer<NodeId>()};
}

}  // namespace tiekit
