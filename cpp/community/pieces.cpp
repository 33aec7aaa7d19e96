#include "community/pieces.hpp"

#include "community/grouping.hpp"
#include "community/singletons.hpp"

namespace tiekit::community {

Piece whole(const Csr& g) { return {singletons(g.num_nodes()), g}; }

std::vector<Piece> divide(const Piece& piece, std::span<const NodeId> group_of, Context& ctx) {
  const Grouping groups(group_of, ctx);
  std::vector<Piece> parts;
  for (NodeId group = 0; group < groups.count(); ++group) {
    if (groups.size(group) < 2) continue;
    Buffer<NodeId> nodes(groups.size(group));
    std::ranges::transform(groups.nodes(group), nodes.begin(),
                           [&](NodeId v) { return piece.nodes[v]; });
    parts.push_back({std::move(nodes), groups.subgraph(piece.graph, group, ctx)});
  }
  return parts;
}

}  // namespace tiekit::community
