#include "community/percolation.hpp"

#include "core/union_find.hpp"
#include "structure/cliques.hpp"

namespace tiekit::community {
namespace {

// A triangle joins its three edges, so none needs to be kept.
Buffer<NodePair> percolate_triangles(const Csr& g, Context& ctx) {
  if (g.num_arcs() > kMaxNodes)
    throw std::length_error("clique percolation takes up to 2^30 edges");
  UnionFind edges(static_cast<NodeId>(g.num_arcs()));
  CliqueStream stream(g, 3, 3, false, ctx);
  for (Buffer<NodeId> batch; !(batch = std::get<0>(stream.next(ctx))).empty();) {
    for (std::size_t i = 0; i < batch.size(); i += 3) {
      const auto first = static_cast<NodeId>(g.find_arc(batch[i], batch[i + 1]));
      edges.unite(first, static_cast<NodeId>(g.find_arc(batch[i], batch[i + 2])));
      edges.unite(first, static_cast<NodeId>(g.find_arc(batch[i + 1], batch[i + 2])));
    }
    ctx.checkpoint();
  }
  Buffer<NodePair> members;
  for (NodeId u = 0; u < g.num_nodes(); ++u) {
    ctx.checkpoint();
    for (auto arc = static_cast<NodeId>(g.begin(u)); arc < g.end(u); ++arc) {
      if (edges.size(arc) == 1) continue;
      members.insert(members.end(), {{edges.find(arc), u}, {edges.find(arc), g.target(arc)}});
    }
  }
  return members;
}

// Searches the maximal cliques breadth first, dropping each from the nodes' lists once it is
// reached (Reid, McDaid and Hurley, 2012).
class CliqueSearch {
 public:
  CliqueSearch(const Csr& g, NodeId k, EdgeId max_members, Context& ctx)
      : k_(k), ctx_(ctx), cliques_of_(g.num_nodes()), held_by_(g.num_nodes(), kNoNode) {
    CliqueStream stream(g, k, kMaxNodes, true, ctx);
    while (true) {
      const auto [members, ends] = stream.next(ctx);
      if (ends.empty()) break;
      for (const EdgeId end : ends) starts_.push_back(std::ssize(members_) + end);
      members_.insert(members_.end(), members.begin(), members.end());
      if (std::ssize(members_) > max_members) {
        throw std::length_error(
            "the graph has too many maximal cliques to hold; choose k=3 or a larger k, or drop "
            "weak ties");
      }
    }
    tested_by_.assign(starts_.size() - 1, kNoNode);
    for (NodeId c = 0; c < std::ssize(tested_by_); ++c) {
      if (c % 1024 == 0) ctx.checkpoint();
      for (const NodeId v : clique(c)) cliques_of_[v].push_back(c);
    }
  }

  Buffer<NodePair> run() {
    Buffer<NodePair> found;
    Buffer<NodeId> listed_in(held_by_.size(), kNoNode);
    ctx_.expect(std::ssize(tested_by_));
    for (NodeId first = 0; first < std::ssize(tested_by_); ++first) {
      if (std::exchange(tested_by_[first], kReached) == kReached) continue;
      queue_.assign(1, first);
      for (std::size_t done = 0; done < queue_.size();) {
        const NodeId c = queue_[done++];
        for (const NodeId v : clique(c)) {
          if (std::exchange(listed_in[v], first) != first) found.push_back({first, v});
        }
        reach_neighbors(c);
      }
    }
    return found;
  }

 private:
  static constexpr NodeId kReached = -2;

  std::span<const NodeId> clique(NodeId c) const {
    return {members_.data() + starts_[c], members_.data() + starts_[c + 1]};
  }

  void reach_neighbors(NodeId c) {
    ctx_.checkpoint();
    ctx_.advance();
    nodes_.assign(clique(c).begin(), clique(c).end());
    for (const NodeId v : nodes_) held_by_[v] = c;
    // A clique that shares k - 1 nodes is still met when the k - 2 longest lists go unread.
    const auto read = nodes_.end() - (k_ - 2);
    std::ranges::nth_element(nodes_, read, {}, [&](NodeId v) { return cliques_of_[v].size(); });
    for (const NodeId v : std::span(nodes_.begin(), read)) {
      std::erase_if(cliques_of_[v], [&](NodeId other) { return reach(other, c); });
    }
  }

  // Returns whether `other` has been reached, now from c or earlier.
  bool reach(NodeId other, NodeId c) {
    if (tested_by_[other] == kReached) return true;
    if (std::exchange(tested_by_[other], c) == c) return false;
    if (std::ranges::count(clique(other), c, [&](NodeId v) { return held_by_[v]; }) < k_ - 1)
      return false;
    tested_by_[other] = kReached;
    queue_.push_back(other);
    return true;
  }

  NodeId k_;
  Context& ctx_;
  Buffer<NodeId> members_;
  Buffer<EdgeId> starts_{0};
  std::vector<std::vector<NodeId>> cliques_of_;
  Buffer<NodeId> held_by_;
  Buffer<NodeId> tested_by_;
  std::vector<NodeId> queue_;
  std::vector<NodeId> nodes_;
};

}  // namespace

Buffer<NodePair> percolate_cliques(const Csr& g, NodeId k, EdgeId max_members, Context& ctx) {
  return k == 3 ? percolate_triangles(g, ctx) : CliqueSearch(g, k, max_members, ctx).run();
}

}  // namespace tiekit::community
