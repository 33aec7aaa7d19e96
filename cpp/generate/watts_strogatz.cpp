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
  parallel_ranges(ctx, n, 1 + kGrain / (1 + reach / 16), [&](NodeId first, NodeId last, int) {
    for (NodeId step = 1; step <= reach; ++step) {
      NodePair* const lap = &edges[EdgeId{step - 1} * n];
      for (NodeId u = first; u < last; ++u) lap[u] = {u, u < n - step ? u + step : u - (n - step)};
    }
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
  constexpr std::size_t kRun = 32;
  const double mean_gap = -1 / std::log1p(-p);
  const auto next_after = [&](EdgeId e) {
    const double gap = random.exponential() * mean_gap;
    return gap < static_cast<double>(ring_size) ? e + 1 + static_cast<EdgeId>(gap) : ring_size;
  };
  std::vector<std::pair<EdgeId, NodePair>> chosen;
  for (EdgeId next = p > 0 ? next_after(-1) : ring_size; next < ring_size;) {
    ctx.checkpoint();
    chosen.clear();
    for (; next < ring_size && chosen.size() < kRun; next = next_after(next)) {
      const NodePair shortcut{static_cast<NodeId>(next % n), random.below(n)};
      shortcuts.prefetch(shortcut);
      __builtin_prefetch(&degree[shortcut.target]);
      __builtin_prefetch(&edges[next]);
      chosen.emplace_back(next, shortcut);
    }
    for (const auto& [e, shortcut] : chosen) rewire(e, shortcut);
  }
  return edges;
}

}  // namespace tiekit
