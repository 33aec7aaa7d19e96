// A ring lattice with shortcuts (Watts and Strogatz, Nature 393, 1998; Newman and Watts, 1999).
// Ring edges are found by arithmetic, so only the shortcuts are hashed. O(n k).
#include "core/build.hpp"
#include "generate/drawing.hpp"
#include "generate/generate.hpp"
#include "generate/pair_table.hpp"

namespace tiekit {
namespace {

// Which of the edges from each node to the `reach` after it are still there.
class Ring {
 public:
  Ring(NodeId n, NodeId reach) : n_(n), reach_(reach), kept_(EdgeId{n} * reach, 1) {}

  EdgeId size() const { return std::ssize(kept_); }
  NodeId far_end(NodeId u, NodeId step) const { return u < n_ - step ? u + step : u - (n_ - step); }
  bool leads(NodeId u, NodeId v) const {
    const NodeId step = v > u ? v - u : n_ - (u - v);
    return step <= reach_ && kept_[place(u, step)] != 0;
  }
  void cut(NodeId u, NodeId step) { kept_[place(u, step)] = 0; }

  // The ring's edges and the `others`, which have their lower end first, in sorted order.
  Buffer<NodePair> sorted_with(Buffer<NodePair> others, Context& ctx) {
    for (NodeId u = n_ - reach_; u < n_; ++u) {
      ctx.checkpoint();
      for (NodeId step = n_ - u; step <= reach_; ++step) {
        if (std::exchange(kept_[place(u, step)], 0) != 0) others.push_back({far_end(u, step), u});
      }
    }
    const Csr rest = build_csr(n_, others, {}, true, Combine::kSum, ctx);
    const std::int64_t grain = 1 + kGrain / (1 + reach_);
    std::vector<EdgeId> kept_before{0};
    for (std::int64_t u = 0; u < n_; u += grain) {
      const std::uint8_t* const first = kept_.data() + u * reach_;
      const std::uint8_t* const last = first + std::min(grain, n_ - u) * reach_;
      kept_before.push_back(std::accumulate(first, last, kept_before.back()));
    }
    Buffer<NodePair> edges(kept_before.back() + rest.num_arcs());
    parallel_ranges(ctx, n_, grain, [&](NodeId first, NodeId last, int /*worker*/) {
      NodePair* next = edges.data() + kept_before[first / grain] + rest.begin(first);
      for (NodeId u = first; u < last; ++u) next = merge_row(u, rest.neighbors(u), next);
    });
    return edges;
  }

 private:
  EdgeId place(NodeId u, NodeId step) const { return EdgeId{u} * reach_ + step - 1; }

  NodePair* merge_row(NodeId u, std::span<const NodeId> others, NodePair* next) const {
    NodePair* const begin = next;
    const std::uint8_t* const kept = kept_.data() + place(u, 1);
    // The row is written without a branch, which would be a coin toss, up to its last edge.
    NodeId steps = reach_;
    while (steps > 0 && kept[steps - 1] == 0) --steps;
    for (NodeId i = 0; i < steps; next += kept[i++]) *next = {u, u + i + 1};
    for (const NodeId v : others) *next++ = {u, v};
    if (!others.empty() && others.front() - u < steps) {
      std::ranges::sort(begin, next, {}, &NodePair::target);
    }
    return next;
  }

  NodeId n_;
  NodeId reach_;
  Buffer<std::uint8_t> kept_;
};

}  // namespace

Buffer<NodePair> watts_strogatz(NodeId n, NodeId k, double p, bool add, std::uint64_t seed,
                                Context& ctx) {
  Ring ring(n, k / 2);
  const EdgeId ring_size = ring.size();
  Buffer<NodePair> made;
  PairSet shortcuts(false, static_cast<EdgeId>(p * static_cast<double>(ring_size)), ctx);
  Buffer<NodeId> degree(n, k);
  Random random(seed);
  Pacer pacer;
  // The edge from u to the node `step` places on is number (step - 1) * n + u.
  const auto rewire = [&](EdgeId e, NodePair shortcut) {
    auto& [u, v] = shortcut;
    if (degree[u] == n - 1) return;
    while (v == u || ring.leads(u, v) || ring.leads(v, u) || !shortcuts.insert(shortcut)) {
      pacer.spend(1, ctx);
      v = random.below(n);
    }
    made.push_back({std::min(u, v), std::max(u, v)});
    ++degree[v];
    if (add) {
      ++degree[u];
    } else {
      const auto step = static_cast<NodeId>(e / n + 1);
      ring.cut(u, step);
      --degree[ring.far_end(u, step)];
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
      chosen.emplace_back(next, shortcut);
    }
    for (const auto& [e, shortcut] : chosen) rewire(e, shortcut);
  }
  return ring.sorted_with(std::move(made), ctx);
}

}  // namespace tiekit
