#include "traversal/small_subgraph.hpp"

namespace tiekit {

Csr small_subgraph(const Csr& g, std::span<const NodeId> nodes, std::span<NodeId> place) {
  constexpr NodeId kArcsPerLookUp = 16;
  const auto count = static_cast<NodeId>(nodes.size());
  for (NodeId i = 0; i < count; ++i) place[nodes[i]] = i;
  Buffer<EdgeId> offsets{0};
  Buffer<NodeId> targets;
  for (const NodeId v : nodes) {
    // A hub can lie in very many small sets.
    if (g.degree(v) / kArcsPerLookUp > count) {
      for (NodeId i = 0; i < count; ++i) {
        if (g.find_arc(v, nodes[i]) != kNoArc) targets.push_back(i);
      }
    } else {
      for (const NodeId w : g.neighbors(v)) {
        if (place[w] != kNoNode) targets.push_back(place[w]);
      }
    }
    offsets.push_back(std::ssize(targets));
  }
  for (const NodeId v : nodes) place[v] = kNoNode;
  return {std::move(offsets), std::move(targets), {}, g.directed()};
}

}  // namespace tiekit
