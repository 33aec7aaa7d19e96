#include "centrality/voterank.hpp"

#include "traversal/falling_scores.hpp"

namespace tiekit {

Buffer<NodeId> voterank(const Csr& g, NodeId count, Context& ctx) {
  const NodeId n = g.num_nodes();
  const Csr& incoming = g.transposed(ctx);
  // A whole vote is num_arcs units, so one over the mean degree is n.
  Buffer<std::int64_t> ability(n, g.num_arcs());
  Buffer<std::int64_t> votes(n);
  for (NodeId v = 0; v < n; ++v) votes[v] = g.degree(v) * g.num_arcs();
  const auto weaken = [&](NodeId voter, std::int64_t by) {
    by = std::min(by, ability[voter]);
    if (by == 0) return;
    ability[voter] -= by;
    for (const NodeId v : incoming.neighbors(voter)) votes[v] -= by;
  };
  FallingScores candidates(votes, ctx);
  Buffer<NodeId> winners;
  while (std::ssize(winners) < count) {
    ctx.checkpoint();
    const NodeId winner = candidates.take([&](NodeId v) { return votes[v]; }).node;
    if (votes[winner] == 0) break;
    winners.push_back(winner);
    weaken(winner, g.num_arcs());
    for (const NodeId voter : g.neighbors(winner)) weaken(voter, n);
  }
  return winners;
}

}  // namespace tiekit
