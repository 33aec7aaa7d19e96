// A simple graph whose ties come and go, each change in time proportional to the two degrees.
// A tie keeps its number while it lasts, so that callers can hold values beside it.
#pragma once

#include <span>

#include "core/csr.hpp"
#include "core/random.hpp"
#include "core/trials.hpp"
#include "generate/growing_rows.hpp"

namespace tiekit {

using TieId = std::int32_t;
inline constexpr TieId kNoTie = -1;

// Calls visit(u, v) once for each edge.
template <class Visit>
void for_each_edge(const Csr& g, Visit visit) {
  for (NodeId u = 0; u < g.num_nodes(); ++u) {
    for (const NodeId v : g.neighbors(u)) {
      if (g.directed() || u < v) visit(u, v);
    }
  }
}

class ChangingGraph {
 public:
  struct Link {
    NodeId node;
    TieId tie;
  };
  // Good until a tie is added.
  using Links = std::span<const Link>;

  ChangingGraph(NodeId n, bool directed, EdgeId expected_arcs, Context& ctx)
      : n_(n), in_offset_(directed ? n : 0), links_(in_offset_ + n, expected_arcs, ctx) {}
  ChangingGraph(const Csr& g, Context& ctx)
      : ChangingGraph(g.num_nodes(), g.directed(), g.num_arcs(), ctx) {
    Pacer pacer;
    for_each_edge(g, [&](NodeId u, NodeId v) {
      pacer.spend(1, ctx);
      add(u, v);
    });
  }

  NodeId num_nodes() const { return n_; }
  EdgeId num_ties() const { return live_; }
  bool directed() const { return in_offset_ > 0; }
  // Undirected, these are the same list.
  Links out(NodeId v) const { return links_[v]; }
  Links in(NodeId v) const { return links_[in_offset_ + v]; }
  NodePair ends(TieId tie) const { return ends_[tie]; }
  TieId uniform_tie(Random& random) const { return order_[random.below(live_)]; }

  TieId find(NodeId u, NodeId v) const {
    const bool from_u = out(u).size() <= in(v).size();
    const NodeId wanted = from_u ? v : u;
    for (const Link link : from_u ? out(u) : in(v)) {
      if (link.node == wanted) return link.tie;
    }
    return kNoTie;
  }

  TieId add(NodeId u, NodeId v) {
    if (live_ == std::ssize(order_)) {
      order_.push_back(live_);
      place_.push_back(live_);
      ends_.emplace_back();
    }
    const TieId tie = order_[live_++];
    ends_[tie] = {u, v};
    links_.push_back(u, {v, tie});
    links_.push_back(in_offset_ + v, {u, tie});
    return tie;
  }

  void remove(TieId tie) {
    const auto unlink = [&](std::size_t row) {
      const std::span<Link> links = links_[row];
      *std::ranges::find(links, tie, &Link::tie) = links.back();
      links_.pop_back(row);
    };
    unlink(ends_[tie].source);
    unlink(in_offset_ + ends_[tie].target);
    const TieId last = order_[--live_];
    std::swap(order_[place_[tie]], order_[live_]);
    std::swap(place_[tie], place_[last]);
  }

  void toggle(NodeId u, NodeId v) {
    const TieId tie = find(u, v);
    if (tie == kNoTie) {
      add(u, v);
    } else {
      remove(tie);
    }
  }

  Buffer<NodePair> edges() const {
    Buffer<NodePair> pairs(live_);
    for (TieId i = 0; i < live_; ++i) pairs[i] = ends_[order_[i]];
    return pairs;
  }

 private:
  NodeId n_;
  std::size_t in_offset_;
  GrowingRows<Link> links_;
  Buffer<NodePair> ends_;
  Buffer<TieId> order_;  // The ties that exist, then the numbers that are free.
  Buffer<TieId> place_;
  TieId live_ = 0;
};

}  // namespace tiekit
