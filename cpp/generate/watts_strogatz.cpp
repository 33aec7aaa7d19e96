// A ring lattice with shortcuts (Watts and Strogatz, Nature 393, 1998; Newman and Watts, 1999).
// Ring edges are found by arithmetic, so only the shortcuts are hashed. O(n k).
#include "generate/drawing.hpp"
#include "generate/generate.hpp"
#include "generate/pair_table.hpp"

namespace tiekit {

Buffer<NodePair> watts_strogatz(NodeId n, NodeId k, double p, bool add, std::uint64_t seed,
                                Context& ctx) {
  // The edge from u to the node `step` places on is number (step - 1) * n + u.
  const NodeId reach = k / 2;
  const EdgeId ring_size = EdgeId{n} * reach;
  Buffer<NodePair> edges(ring_size);
  parallel_for(ctx, ring_size, [&](EdgeId e) {
    const EdgeId ahead = e % n + e / n + 1;
    edges[e] = {static_cast<NodeId>(e % n), static_cast<NodeId>(ahead < n ? ahead : ahead - n)};
  });
  const auto on_ring = [&](NodeId u, NodeId v) {
    const NodeId step = v > u ? v - u : n - (u - v);
    return step <= reach && edges[EdgeId{step - 1} * n + u].target == v;
  };

  PairSet shortcuts(false, static_cast<EdgeId>(p * static_cast<double>(ring_size)));
  Buffer<NodeId> degree(n, k);
  Random random(seed);
  Pulse pulse(ctx);
  const auto rewire = [&](EdgeId e, NodePair shortcut) {
    auto& [u, v] = shortcut;
    if (degree[u] == n - 1) return;
    while (v == u || on_ring(u, v) || on_ring(v, u) || !shortcuts.insert(shortcut)) {
      pulse.beat();
      v = random.below(n);
    }
    ++degree[v];
    if (add) {
      ++degree[u];
      edges.push_back(shortcut);
    } else {
      --degree[std::exchange(edges[e].target, v)];
    }
  };

  // Each run's first tries are drawn ahead, so that their cache misses overlap.
  constexpr EdgeId kRun = 128;
  std::vector<std::pair<EdgeId, NodePair>> chosen;
  for (EdgeId first = 0; first < ring_size; first += kRun) {
    pulse.beat();
    chosen.clear();
    for (EdgeId e = first; e < std::min(first + kRun, ring_size); ++e) {
      if (random.uniform() >= p) continue;
      chosen.emplace_back(e, NodePair{edges[e].source, random.below(n)});
      shortcuts.prefetch(chosen.back().second);
    }
    for (const auto& [e, shortcut] : chosen) rewire(e, shortcut);
  }
  return edges;
}

}  // namespace tiekit
