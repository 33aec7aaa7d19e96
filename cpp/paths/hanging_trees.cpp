#include "paths/hanging_trees.hpp"

#include <algorithm>

#include "core/filled.hpp"
#include "core/trials.hpp"

namespace tiekit {

std::tuple<Buffer<NodeId>, Buffer<NodePair>> pluck_trees(const Csr& g, Context& ctx) {
  constexpr NodeId kPlucked = -1;
  const NodeId n = g.num_nodes();
  Buffer<NodeId> degree(n);
  parallel_for(ctx, n, [&](NodeId v) { degree[v] = g.degree(v); });
  Buffer<NodePair> plucked;
  Pacer pacer;
  for (NodeId start = 0; start < n; ++start) {
    for (NodeId v = start; degree[v] == 1; v = plucked.back().target) {
      pacer.spend(g.degree(v), ctx);
      const NodeId stem =
          *std::ranges::find_if(g.neighbors(v), [&](NodeId w) { return degree[w] != kPlucked; });
      degree[v] = kPlucked;
      --degree[stem];
      plucked.push_back({v, stem});
    }
  }
  Buffer<NodeId> core;
  for (NodeId v = 0; v < n; ++v) {
    if (degree[v] != kPlucked && g.degree(v) > 0) core.push_back(v);
  }
  return {std::move(core), std::move(plucked)};
}

std::tuple<Buffer<NodeId>, Buffer<double>> regrow_trees(
    NodeId num_nodes, std::span<const NodeId> core, std::span<const NodePair> plucked,
    std::span<const NodeId> core_reached, std::span<const double> core_total, Context& ctx) {
  Buffer<NodeId> reached = filled<NodeId>(num_nodes, 0, ctx);
  Buffer<double> total = filled(num_nodes, 0.0, ctx);
  parallel_for(ctx, core.size(), [&](std::size_t i) {
    reached[core[i]] = core_reached[i];
    total[core[i]] = core_total[i];
  });
  Pacer pacer;
  Buffer<NodeId> hung = filled<NodeId>(num_nodes, 1, ctx);  // A node and all plucked from it.
  for (const auto [v, stem] : plucked) {
    pacer.spend(1, ctx);
    hung[stem] += hung[v];
  }
  for (auto step = std::ssize(plucked) - 1; step >= 0; --step) {
    pacer.spend(1, ctx);
    const auto [v, stem] = plucked[step];
    reached[v] = reached[stem];
    total[v] = total[stem] + (reached[v] + 1 - 2.0 * hung[v]);
  }
  return {std::move(reached), std::move(total)};
}

Buffer<NodeId> eccentricities_in_trees(const Csr& g, Context& ctx) {
  // The two longest ways on from a node that begin with different edges.
  struct Ways {
    NodeId longest;
    NodeId second;
    NodeId edges;

    void add(NodeId length) {
      second = std::max(second, std::min(longest, length));
      longest = std::max(longest, length);
      ++edges;
    }
  };
  const auto [core, plucked] = pluck_trees(g, ctx);
  Buffer<Ways> ways = filled(g.num_nodes(), Ways{}, ctx);
  Pacer pacer;
  for (const auto [v, stem] : plucked) {
    pacer.spend(1, ctx);
    ways[stem].add(ways[v].longest + 1);
  }
  Buffer<NodeId> farthest = filled<NodeId>(g.num_nodes(), 0, ctx);
  for (const NodeId root : core) {
    if (ways[root].edges == g.degree(root)) farthest[root] = ways[root].longest;
  }
  for (auto step = std::ssize(plucked) - 1; step >= 0; --step) {
    pacer.spend(1, ctx);
    const auto [v, stem] = plucked[step];
    if (farthest[stem] == 0) continue;
    const Ways& above = ways[stem];
    ways[v].add(1 + (above.longest == ways[v].longest + 1 ? above.second : above.longest));
    farthest[v] = ways[v].longest;
  }
  return farthest;
}

}  // namespace tiekit
