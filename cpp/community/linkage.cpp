#include "community/linkage.hpp"

#include <algorithm>
#include <tuple>

#include "community/singletons.hpp"
#include "core/groups.hpp"

namespace tiekit::community {

Buffer<NodeId> complete_linkage(std::span<const double> distances, NodeId n, NodeId count,
                                Context& ctx) {
  Buffer<double> triangle(EdgeId{n} * (n - 1) / 2);
  const auto gap = [&](EdgeId a, EdgeId b) -> double& {
    const EdgeId later = std::max(a, b);
    return triangle[later * (later - 1) / 2 + std::min(a, b)];
  };
  for (NodeId v = 1; v < n; ++v) {
    ctx.checkpoint();
    std::copy_n(&distances[EdgeId{v} * n], v, &gap(v, 0));
  }
  // A cluster goes by its last point. A merge is its height, its turn and its two clusters.
  std::vector<std::tuple<double, std::size_t, NodeId, NodeId>> merges;
  Buffer<NodeId> clusters = singletons(n);
  std::vector<NodeId> chain;
  while (clusters.size() > 1) {
    ctx.checkpoint();
    if (chain.empty()) chain.push_back(clusters[0]);
    const NodeId tip = chain.back();
    const NodeId before = chain.size() > 1 ? chain[chain.size() - 2] : kNoNode;
    // Going back on a tie keeps the chain from running in circles.
    NodeId nearest = before != kNoNode ? before : clusters[tip == clusters[0] ? 1 : 0];
    double least = gap(tip, nearest);
    for (const NodeId other : clusters) {
      if (other != tip && gap(tip, other) < least) least = gap(tip, nearest = other);
    }
    if (nearest != before) {
      chain.push_back(nearest);
      continue;
    }
    chain.resize(chain.size() - 2);
    const auto [gone, kept] = std::minmax(tip, before);
    merges.emplace_back(least, merges.size(), gone, kept);
    std::erase(clusters, gone);
    for (const NodeId other : clusters) {
      if (other != kept) gap(kept, other) = std::max(gap(kept, other), gap(gone, other));
    }
  }
  std::ranges::sort(merges);
  Buffer<NodeId> group = singletons(n);
  for (const auto& [height, turn, gone, kept] : std::span(merges).first(n - count)) {
    group[gone] = kept;
  }
  for (NodeId v = n - 1; v >= 0; --v) group[v] = group[group[v]];
  renumber_groups(group);
  return group;
}

}  // namespace tiekit::community
