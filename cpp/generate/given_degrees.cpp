// Graphs with given degrees: a random matching of edge ends, and one exact simple graph.
#include <queue>
#include <tuple>

#include "generate/drawing.hpp"
#include "generate/generate.hpp"
#include "generate/pair_table.hpp"

namespace tiekit {
namespace {

Buffer<NodeId> list_stubs(std::span<const NodeId> degrees, Context& ctx) {
  Pacer pacer;
  Buffer<NodeId> stubs(std::accumulate(degrees.begin(), degrees.end(), EdgeId{0}));
  NodeId* next = stubs.data();
  for (NodeId v = 0; v < std::ssize(degrees); ++v, pacer.spend(1, ctx)) {
    next = std::fill_n(next, degrees[v], v);
  }
  return stubs;
}

}  // namespace

Buffer<NodePair> match_stubs(std::span<const NodeId> degrees, std::span<const NodeId> in_degrees,
                             bool erase, std::uint64_t seed, Context& ctx) {
  const bool directed = !in_degrees.empty();
  Pacer pacer;
  Random random(seed);
  const Buffer<NodeId> senders = directed ? list_stubs(degrees, ctx) : Buffer<NodeId>();
  Buffer<NodeId> open = list_stubs(directed ? in_degrees : degrees, ctx);
  Buffer<NodePair> pairs(open.size() / (directed ? 1 : 2));
  std::size_t left = open.size();
  for (std::size_t e = 0; e < pairs.size(); ++e, pacer.spend(1, ctx)) {
    const NodeId u = directed ? senders[e] : open[--left];
    const std::size_t at = random.below(left--);
    pairs[e] = {u, open[at]};
    open[at] = open[left];
  }
  if (erase) {
    std::size_t kept = 0;
    PairSet(directed, std::ssize(pairs), ctx).insert_all(pairs, [&](NodePair pair) {
      pairs[kept++] = pair;
    });
    pairs.resize(kept);
  }
  return pairs;
}

// Havel and Hakimi's rule, in Kleitman and Wang's form: each node in turn links to those that
// need the most. It fails only if no graph exists. O(m log n).
Buffer<NodePair> realize_degrees(std::span<const NodeId> degrees,
                                 std::span<const NodeId> in_degrees, Context& ctx) {
  std::vector<NodeId> to_send(degrees.begin(), degrees.end());
  std::vector<NodeId> to_receive(in_degrees.begin(), in_degrees.end());
  std::vector<NodeId>& needs = in_degrees.empty() ? to_send : to_receive;
  using Entry = std::tuple<NodeId, NodeId, NodeId>;
  const auto entry = [&](NodeId v) { return Entry{needs[v], to_send[v], v}; };
  std::priority_queue<Entry, Buffer<Entry>> neediest;
  const auto enqueue = [&](NodeId v) {
    if (needs[v] > 0) neediest.push(entry(v));
  };
  Pacer pacer;
  for (NodeId v = 0; v < std::ssize(degrees); ++v, pacer.spend(1, ctx)) enqueue(v);

  Buffer<NodePair> edges;
  for (NodeId u = 0; u < std::ssize(degrees); ++u) {
    if (to_send[u] == 0) continue;
    const std::size_t first = edges.size();
    // Zeroing u's count makes its own entry stale, which rules out a self-loop.
    for (NodeId left = std::exchange(to_send[u], 0); left > 0;
         neediest.pop(), pacer.spend(1, ctx)) {
      if (neediest.empty()) {
        throw std::invalid_argument(
            "no graph without self-loops and repeated edges has these degrees; "
            "method='erased' or 'multigraph' accepts them");
      }
      const NodeId v = std::get<2>(neediest.top());
      if (neediest.top() != entry(v)) continue;
      edges.push_back({u, v});
      --needs[v];
      --left;
    }
    for (std::size_t e = first; e < edges.size(); ++e) enqueue(edges[e].target);
    enqueue(u);
  }
  return edges;
}

}  // namespace tiekit
