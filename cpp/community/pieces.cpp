#include "community/pieces.hpp"

#include "community/singletons.hpp"

namespace tiekit::community {

Piece whole(const Csr& g) { return {singletons(g.num_nodes()), g}; }

std::vector<Piece> divide(const Piece& piece, std::span<const NodeId> group_of, Context& ctx) {
  const Csr& g = piece.graph;
  Buffer<NodeId> starts(g.num_nodes() + 1, 0);
  Buffer<NodeId> rank(g.num_nodes());
  for (NodeId v = 0; v < g.num_nodes(); ++v) rank[v] = starts[group_of[v] + 1]++;
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  Buffer<NodeId> members(g.num_nodes());
  for (NodeId v = 0; v < g.num_nodes(); ++v) members[starts[group_of[v]] + rank[v]] = v;
  std::vector<Piece> parts;
  for (NodeId group = 0; group < g.num_nodes(); ++group) {
    if (starts[group + 1] - starts[group] < 2) continue;
    Buffer<NodeId> nodes;
    Buffer<EdgeId> offsets{0};
    Buffer<NodeId> targets;
    Buffer<double> values;
    for (NodeId i = starts[group]; i < starts[group + 1]; ++i) {
      if (i % 256 == 0) ctx.checkpoint();
      for (EdgeId arc = g.begin(members[i]); arc < g.end(members[i]); ++arc) {
        if (group_of[g.target(arc)] != group) continue;
        targets.push_back(rank[g.target(arc)]);
        if (g.weighted()) values.push_back(g.value(arc));
      }
      nodes.push_back(piece.nodes[members[i]]);
      offsets.push_back(std::ssize(targets));
    }
    parts.push_back({std::move(nodes),
                     Csr(std::move(offsets), std::move(targets), std::move(values), g.directed())});
  }
  return parts;
}

}  // namespace tiekit::community
