#include "community/grouping.hpp"

#include <numeric>

namespace tiekit::community {

Grouping::Grouping(std::span<const NodeId> group_of, Context& ctx)
    : group_of_(group_of),
      starts_(group_of.empty() ? 1 : std::ranges::max(group_of) + 2, 0),
      nodes_(group_of.size()),
      place_(group_of.size()) {
  const auto n = static_cast<NodeId>(group_of.size());
  for (NodeId v = 0; v < n; ++v) {
    if (v % kGrain == 0) ctx.checkpoint();
    place_[v] = starts_[group_of[v] + 1]++;
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  parallel_for(ctx, n, [&](NodeId v) { nodes_[starts_[group_of[v]] + place_[v]] = v; });
}

Csr Grouping::subgraph(const Csr& g, NodeId group, Context& ctx) const {
  if (size(group) == g.num_nodes()) return g;
  EdgeId most = 0;
  for (const NodeId u : nodes(group)) most += g.degree(u);
  Buffer<EdgeId> offsets(size(group) + 1, 0);
  Buffer<NodeId> targets;
  Buffer<double> values;
  targets.reserve(most);
  values.reserve(g.weighted() ? most : 0);
  for (const NodeId u : nodes(group)) {
    if (place_[u] % 256 == 0) ctx.checkpoint();
    for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
      if (group_of_[g.target(arc)] != group) continue;
      targets.push_back(place_[g.target(arc)]);
      if (g.weighted()) values.push_back(g.value(arc));
    }
    offsets[place_[u] + 1] = std::ssize(targets);
  }
  return {std::move(offsets), std::move(targets), std::move(values), g.directed()};
}

Buffer<NodeId> falling_order(std::span<const NodeId> counts, Context& ctx) {
  const Grouping equals(counts, ctx);
  Buffer<NodeId> order;
  order.reserve(counts.size());
  for (NodeId count = equals.count() - 1; count >= 0; --count) {
    order.insert(order.end(), equals.nodes(count).begin(), equals.nodes(count).end());
  }
  return order;
}

}  // namespace tiekit::community
