// Boykov and Kolmogorov's search trees. They promise no bound on their time, so they stop when a
// budget is spent; Dinic's phases then finish the flow, or just find its cut.
#include <algorithm>
#include <deque>

#include "core/filled.hpp"
#include "traversal/max_flow.hpp"

namespace tiekit {

class MaxFlow::Trees {
 public:
  Trees(MaxFlow& flow, Context& ctx)
      : flow_(flow), g_(flow.network()), ctx_(ctx), nodes_(filled(g_.num_nodes(), Node{}, ctx)) {
    if (flow.left_out_ != kNoNode) nodes_[flow.left_out_].tree = kBarred;
    for (const End end : {kSource, kSink}) {
      const Search& search = flow.searches_[end];
      for (const NodeId root : std::span(search.reached).first(search.num_roots)) {
        nodes_[root].tree = end;
        nodes_[root].parent = root;
        activate(root);
      }
    }
  }

  void send(double& sent, double limit) {
    const EdgeId budget = kSweepsAllowed * (g_.num_arcs() + g_.num_nodes());
    while (sent < limit && steps_ < budget && !active_[kSource].empty() &&
           !active_[kSink].empty()) {
      // The shallower front goes first, so that the trees meet half-way.
      const auto front_depth = [&](End end) { return nodes_[active_[end].front()].depth; };
      const End end = front_depth(kSource) <= front_depth(kSink) ? kSource : kSink;
      const NodeId v = active_[end].front();
      const EdgeId bridge = nodes_[v].tree == end ? grow(end, v) : kNoArc;
      if (bridge == kNoArc) {
        nodes_[v].active[end] = false;
        active_[end].pop_front();
      } else {
        augment(end, v, bridge, sent, limit);
        ++now_;
        for (std::size_t done = 0; done < orphans_.size();) adopt(orphans_[done++]);
        orphans_.clear();
      }
    }
  }

 private:
  static constexpr EdgeId kSweepsAllowed = 64;
  static constexpr EdgeId kStepsBetweenChecks = 1 << 16;
  static constexpr std::uint8_t kFree = 2;
  static constexpr std::uint8_t kBarred = 3;

  struct Node {
    EdgeId down = kNoArc;     // Its parent's arc to it.
    EdgeId checked = 0;       // When it was last seen to hang from a root, at this depth.
    NodeId parent = kNoNode;  // Itself at a root; kNoNode for an orphan.
    NodeId depth = 0;
    std::uint8_t tree = kFree;
    std::array<bool, 2> active{};
  };

  static End other(End end) { return end == kSource ? kSink : kSource; }

  void spend(EdgeId steps) {
    if ((steps_ + steps) / kStepsBetweenChecks != steps_ / kStepsBetweenChecks) ctx_.checkpoint();
    steps_ += steps;
  }

  void activate(NodeId v) {
    Node& node = nodes_[v];
    if (!std::exchange(node.active[node.tree], true)) active_[node.tree].push_back(v);
  }

  void cut_off(NodeId v) {
    nodes_[v].parent = kNoNode;
    orphans_.push_back(v);
  }

  // Takes in v's free neighbours, until an arc leads to the other tree.
  EdgeId grow(End end, NodeId v) {
    spend(g_.degree(v) + 1);
    const Node& own = nodes_[v];
    for (EdgeId arc = g_.begin(v); arc < g_.end(v); ++arc) {
      const NodeId w = g_.target(arc);
      Node& next = nodes_[w];
      if (next.tree == end || next.tree == kBarred || flow_.room(end, arc) <= 0) continue;
      if (next.tree != kFree) return arc;
      next = {arc, own.checked, v, own.depth + 1, own.tree, next.active};
      activate(w);
    }
    return kNoArc;
  }

  void augment(End end, NodeId v, EdgeId bridge, double& sent, double limit) {
    const auto for_each_on_path = [&](auto visit) {
      for (auto [side, at] : {std::pair{end, v}, std::pair{other(end), g_.target(bridge)}}) {
        while (nodes_[at].parent != at) visit(side, std::exchange(at, nodes_[at].parent));
      }
    };
    const double wanted = limit - sent;
    double amount = std::min(wanted, flow_.room(end, bridge));
    for_each_on_path(
        [&](End side, NodeId at) { amount = std::min(amount, flow_.room(side, nodes_[at].down)); });
    sent = amount == wanted ? limit : sent + amount;
    if (amount == kInfinity) return;
    flow_.raise(end, v, bridge, amount);
    for_each_on_path([&](End side, NodeId at) {
      spend(1);
      flow_.raise(side, nodes_[at].parent, nodes_[at].down, amount);
      if (flow_.room(side, nodes_[at].down) <= 0) cut_off(at);
    });
  }

  // The depth of a node in a tree, or kMaxNodes if it hangs from an orphan.
  NodeId checked_depth(NodeId v) {
    NodeId depth = 0;
    NodeId top = v;
    for (;
         nodes_[top].parent != kNoNode && nodes_[top].parent != top && nodes_[top].checked != now_;
         top = nodes_[top].parent) {
      ++depth;
    }
    spend(depth + 1);
    if (nodes_[top].parent == kNoNode) return kMaxNodes;
    depth += nodes_[top].depth;
    for (NodeId at = v, below = depth; at != top; at = nodes_[at].parent) {
      nodes_[at].checked = now_;
      nodes_[at].depth = below--;
    }
    return depth;
  }

  // Hangs an orphan from its shallowest neighbour that has room, or else sets it free.
  void adopt(NodeId v) {
    spend(g_.degree(v));
    Node& own = nodes_[v];
    const auto end = static_cast<End>(own.tree);
    // Sorts the neighbours without branches, which would be toss-ups.
    if (std::ssize(offers_) < g_.degree(v)) {
      offers_.resize(g_.degree(v));
      children_.resize(g_.degree(v));
    }
    std::size_t num_offers = 0;
    std::size_t num_children = 0;
    for (EdgeId arc = g_.begin(v), last = g_.end(v); arc < last; ++arc) {
      const NodeId w = offers_[num_offers] = children_[num_children] = g_.target(arc);
      const Node& next = nodes_[w];
      // An arc towards one end's root is walked as the other end's search walks.
      const bool has_room = flow_.room(other(end), arc) > 0;
      num_offers += has_room & (next.tree == end) & (next.parent != v) & (next.parent != kNoNode);
      num_children += next.parent == v;
    }
    NodeId least = kMaxNodes;
    NodeId best = kNoNode;
    for (const NodeId w : std::span(offers_).first(num_offers)) {
      if (const NodeId depth = checked_depth(w); depth < least) {
        least = depth;
        best = w;
      }
    }
    if (best != kNoNode) {
      own = {g_.find_arc(best, v), now_, best, least + 1, own.tree, own.active};
      activate(v);  // Neighbours may have been set free while it was an orphan.
      return;
    }
    own.tree = kFree;
    for (const NodeId w : std::span(offers_).first(num_offers)) activate(w);
    for (const NodeId w : std::span(children_).first(num_children)) cut_off(w);
  }

  MaxFlow& flow_;
  const Csr& g_;
  Context& ctx_;
  Buffer<Node> nodes_;
  std::array<std::deque<NodeId>, 2> active_;
  std::vector<NodeId> orphans_;
  std::vector<NodeId> offers_;
  std::vector<NodeId> children_;
  EdgeId now_ = 0;
  EdgeId steps_ = 0;
};

void MaxFlow::send_through_trees(double& sent, double limit, Context& ctx) {
  Trees(*this, ctx).send(sent, limit);
}

}  // namespace tiekit
