#include "nx_backend/listed.hpp"

#include <queue>

#include "traversal/blocks.hpp"

namespace tiekit::nx_backend {
namespace {

constexpr EdgeId kSmallestBatch = 1 << 14;

struct Offer {
  double distance;
  EdgeId turn;
  NodeId node;
  NodeId parent;

  bool operator>(const Offer& other) const {
    return distance > other.distance || (distance == other.distance && turn > other.turn);
  }
};

// By hops, offers come in the order in which they leave.
struct Line : std::queue<Offer> {
  const Offer& top() const { return front(); }
};
using Heap = std::priority_queue<Offer, std::vector<Offer>, std::greater<>>;

template <class Queue>
Searches search(const Csr& g, std::span<const NodeId> sources, NodeId target, double cutoff,
                Context& ctx) {
  Searches found;
  auto& [nodes, distances, parents, ends] = found;
  Buffer<double> best(g.num_nodes(), kInfinity);
  Queue waiting;
  EdgeId turn = 0;
  for (const NodeId source : sources) {
    const EdgeId first = std::ssize(nodes);
    if (first > std::max<EdgeId>(g.num_nodes(), kSmallestBatch)) break;
    const EdgeId first_turn = turn;
    best[source] = 0;
    waiting.push({0, turn++, source, kNoNode});
    while (!waiting.empty()) {
      const Offer next = waiting.top();
      waiting.pop();
      if (next.distance > best[next.node]) continue;
      ctx.checkpoint();
      const auto place = static_cast<NodeId>(std::ssize(nodes) - first);
      nodes.push_back(next.node);
      distances.push_back(next.distance);
      parents.push_back(next.parent);
      if (next.node == target) break;
      // By hops a node is offered once, so at the cutoff or with all found there is nothing to add.
      const bool all_found = turn - first_turn == g.num_nodes();
      if (!g.weighted() && (all_found || next.distance + 1 > cutoff)) continue;
      for (EdgeId arc = g.begin(next.node), last = g.end(next.node); arc < last; ++arc) {
        const NodeId v = g.target(arc);
        const double there = next.distance + g.value(arc);
        if (there < best[v] && there <= cutoff) {
          best[v] = there;
          waiting.push({there, turn++, v, place});
        }
      }
    }
    for (; !waiting.empty(); waiting.pop()) best[waiting.top().node] = kInfinity;
    for (const NodeId v : std::span(nodes).subspan(first)) best[v] = kInfinity;
    ends.push_back(std::ssize(nodes));
  }
  return found;
}

}  // namespace

Csr listed_csr(std::span<const EdgeId> offsets, std::span<const NodeId> targets,
               std::span<const double> values, bool directed, Context& /*ctx*/) {
  return {Buffer<EdgeId>(offsets.begin(), offsets.end()),
          Buffer<NodeId>(targets.begin(), targets.end()),
          Buffer<double>(values.begin(), values.end()), directed};
}

Searches nearest_first(const Csr& g, std::span<const NodeId> sources, NodeId target, double cutoff,
                       Context& ctx) {
  return (g.weighted() ? search<Heap> : search<Line>)(g, sources, target, cutoff, ctx);
}

std::tuple<Buffer<NodeId>, Buffer<NodeId>> completion_order(const Csr& g, Context& ctx) {
  const Blocks blocks = find_blocks(g, ctx);
  Buffer<NodeId> order;
  Buffer<NodeId> points;
  Buffer<NodeId> headed(g.num_nodes(), 0);
  NodeId open = kNoNode;
  const auto retreat_to = [&](NodeId ancestor) {
    for (; open != ancestor; open = blocks.parent[open]) {
      const NodeId parent = blocks.parent[open];
      if (parent == kNoNode) {
        if (headed[open] > 1) points.push_back(open);
      } else if (blocks.first[blocks.block[open]] == open) {
        order.push_back(blocks.block[open]);
        if (++headed[parent] == 1 && blocks.parent[parent] != kNoNode) points.push_back(parent);
      }
    }
  };
  for (const NodeId v : blocks.preorder) {
    retreat_to(blocks.parent[v]);
    open = v;
  }
  retreat_to(kNoNode);
  return {std::move(order), std::move(points)};
}

}  // namespace tiekit::nx_backend
