#include "structure/cohesive_blocks.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>

#include "structure/connectivity.hpp"
#include "structure/cores.hpp"
#include "traversal/small_subgraph.hpp"

namespace tiekit {
namespace {

using NodeSet = std::vector<NodeId>;  // In rising order.

struct Block {
  NodeSet nodes;
  NodeId cohesion;
  NodeId parent;
};

// Each component without the cut nodes, with those that touch it put back; then the cut nodes.
std::vector<NodeSet> parts_between(const Csr& g, const Side& in_cut) {
  std::vector<NodeSet> parts;
  NodeSet cut;
  Buffer<NodeId> seen_from(g.num_nodes(), kNoNode);
  for (NodeId start = 0; start < g.num_nodes(); ++start) {
    if (in_cut[start] != 0) cut.push_back(start);
    if (in_cut[start] != 0 || seen_from[start] != kNoNode) continue;
    NodeSet& part = parts.emplace_back(1, start);
    seen_from[start] = start;
    for (std::size_t i = 0; i < part.size(); ++i) {
      if (in_cut[part[i]] != 0) continue;
      for (const NodeId w : g.neighbors(part[i])) {
        if (std::exchange(seen_from[w], start) != start) part.push_back(w);
      }
    }
    std::ranges::sort(part);
  }
  if (std::ssize(cut) < g.num_nodes()) parts.push_back(std::move(cut));
  return parts;
}

// Every set met on the way down that is more cohesive than those it came from.
std::vector<Block> find_blocks_within(const Csr& g, Context& ctx) {
  struct Candidate {
    NodeSet nodes;
    NodeId parent;
  };
  std::vector<Block> blocks;
  std::deque<Candidate> waiting{{NodeSet(g.num_nodes()), kNoNode}};
  std::iota(waiting[0].nodes.begin(), waiting[0].nodes.end(), 0);
  std::map<NodeSet, NodeId> tried_against;
  Buffer<NodeId> place(g.num_nodes(), kNoNode);
  // The steps count their own progress, which says nothing of the whole.
  Context steps(1, [&](double /*done*/) { ctx.checkpoint(); });
  for (; !waiting.empty(); waiting.pop_front()) {
    ctx.checkpoint();
    auto& [nodes, parent] = waiting.front();
    const NodeId to_beat = parent == kNoNode ? -1 : blocks[parent].cohesion;
    if (std::ssize(nodes) - 1 <= to_beat) continue;
    const auto [earlier, is_new] = tried_against.emplace(nodes, to_beat);
    if (!is_new && earlier->second <= to_beat) continue;
    earlier->second = to_beat;

    const Csr part = small_subgraph(g, nodes, place);
    // No subgraph is more cohesive than the deepest core.
    const NodeId deepest = std::ranges::max(core_number(part, Counted::kAll, steps));
    if (deepest <= to_beat) continue;
    const auto cohesion = static_cast<NodeId>(global_node_cut(part, steps).size());
    if (cohesion > to_beat) {
      blocks.push_back({nodes, cohesion, parent});
      parent = static_cast<NodeId>(blocks.size() - 1);
    }
    if (cohesion == deepest) continue;
    for (NodeSet& inner : parts_between(part, nodes_in_smallest_cuts(part, cohesion, steps))) {
      for (NodeId& v : inner) v = nodes[v];
      waiting.push_back({std::move(inner), parent});
    }
  }
  return blocks;
}

}  // namespace

std::tuple<Buffer<NodeId>, Buffer<EdgeId>, Buffer<NodeId>, Buffer<NodeId>> cohesive_blocks(
    const Csr& g, Context& ctx) {
  const std::vector<Block> blocks = find_blocks_within(g, ctx);
  const auto count = static_cast<NodeId>(blocks.size());
  std::vector<std::vector<NodeId>> holding(g.num_nodes());
  for (NodeId b = 0; b < count; ++b) {
    for (const NodeId v : blocks[b].nodes) holding[v].push_back(b);
  }
  const auto is_covered = [&](NodeId b) {
    const Block& block = blocks[b];
    const NodeId rarest =
        std::ranges::min(block.nodes, {}, [&](NodeId v) { return holding[v].size(); });
    return std::ranges::any_of(holding[rarest], [&](NodeId other) {
      const NodeSet& around = blocks[other].nodes;
      return blocks[other].cohesion >= block.cohesion &&
             (other < b || around.size() > block.nodes.size()) &&
             std::ranges::includes(around, block.nodes);
    });
  };
  Buffer<NodeId> members;
  Buffer<EdgeId> ends;
  Buffer<NodeId> cohesion;
  Buffer<NodeId> parents;
  Buffer<NodeId> nearest_kept(count);
  for (NodeId b = 0; b < count; ++b) {
    ctx.checkpoint();
    nearest_kept[b] = b == 0 ? kNoNode : nearest_kept[blocks[b].parent];
    if (is_covered(b)) continue;
    parents.push_back(std::exchange(nearest_kept[b], static_cast<NodeId>(ends.size())));
    members.insert(members.end(), blocks[b].nodes.begin(), blocks[b].nodes.end());
    ends.push_back(std::ssize(members));
    cohesion.push_back(blocks[b].cohesion);
  }
  return {std::move(members), std::move(ends), std::move(cohesion), std::move(parents)};
}

}  // namespace tiekit
