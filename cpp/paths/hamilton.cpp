#include "paths/hamilton.hpp"

#include <bit>
#include <numeric>
#include <optional>
#include <string>

#include "traversal/components.hpp"

namespace tiekit {
namespace {

constexpr NodeId kMostForSubsets = 24;

Buffer<NodeId> by_subsets(const Csr& g, bool closed, Context& ctx) {
  using Set = std::uint32_t;
  const NodeId n = g.num_nodes();
  Buffer<Set> before(n, 0);
  for (NodeId u = 0; u < n; ++u) {
    for (const NodeId v : g.neighbors(u)) before[v] |= Set{1} << u;
  }
  // ends[s]: where a path through just the nodes of s can end. A cycle is cut open at node 0.
  const Set all = (Set{1} << n) - 1;
  Buffer<Set> ends(std::size_t{all} + 1, 0);
  for (NodeId v = 0; v < (closed ? 1 : n); ++v) ends[Set{1} << v] = Set{1} << v;
  for (Set s = 1; s < all; ++s) {
    if (s % kGrain == 0) ctx.checkpoint();
    if (ends[s] == 0) continue;
    for (Set free = all & ~s; free != 0; free &= free - 1) {
      const int v = std::countr_zero(free);
      ends[s | Set{1} << v] |= Set{(ends[s] & before[v]) != 0} << v;
    }
  }
  Buffer<NodeId> path;
  for (Set s = all, allowed = closed ? before[0] : all; (ends[s] & allowed) != 0;) {
    path.push_back(std::countr_zero(ends[s] & allowed));
    allowed = before[path.back()];
    s ^= Set{1} << path.back();
  }
  std::ranges::reverse(path);
  return path;
}

bool is_ruled_out(const Csr& g, const Csr& incoming, bool closed, Context& ctx) {
  // Nodes at which a path would have to begin or end.
  NodeId firsts = 0;
  NodeId lasts = 0;
  for (NodeId v = 0; v < g.num_nodes(); ++v) {
    firsts += incoming.degree(v) < (g.directed() ? 1 : 2);
    lasts += g.degree(v) == 0;
  }
  const NodeId open_ends = closed ? 0 : 1;
  return firsts > open_ends * (g.directed() ? 1 : 2) || lasts > open_ends ||
         std::ranges::max(weak_components(g, ctx)) > 0;
}

class Backtracker {
 public:
  Backtracker(const Csr& g, const Csr& incoming, bool closed)
      : g_(g),
        incoming_(incoming),
        closed_(closed),
        visited_(g.num_nodes(), 0),
        ways_in_(g.num_nodes()),
        ways_on_(g.num_nodes()) {
    for (NodeId v = 0; v < g.num_nodes(); ++v) {
      ways_in_[v] = incoming.degree(v);
      ways_on_[v] = g.degree(v);
    }
  }

  // No value if the steps ran out.
  std::optional<Buffer<NodeId>> search(std::int64_t max_steps, Context& ctx) {
    choices_.resize(g_.num_nodes());
    std::iota(choices_.begin(), choices_.end(), 0);
    order_choices(0, ways_in_);
    // A cycle can start anywhere, and a path must start at a node that it cannot pass through.
    if (closed_ || ways_in_[choices_.back()] < (g_.directed() ? 1 : 2))
      choices_ = {choices_.back()};
    ctx.expect(max_steps);
    for (std::int64_t steps = 0; !choices_.empty();) {
      const NodeId v = choices_.back();
      choices_.pop_back();
      if (v == kNoNode) {
        mark(path_.back(), 1);
        path_.pop_back();
        continue;
      }
      if (++steps > max_steps) return std::nullopt;
      if (steps % 64 == 0) {
        ctx.checkpoint();
        ctx.advance(64);
      }
      mark(v, -1);
      path_.push_back(v);
      if (std::ssize(path_) == g_.num_nodes() && (!closed_ || g_.find_arc(v, path_[0]) != kNoArc)) {
        return path_;
      }
      choices_.push_back(kNoNode);
      if (!closed_ || ways_in_[path_[0]] > 0) offer_choices(v);
    }
    return Buffer<NodeId>();
  }

 private:
  void mark(NodeId v, NodeId change) {
    visited_[v] = change < 0;
    for (const NodeId w : g_.neighbors(v)) ways_in_[w] += change;
    for (const NodeId u : incoming_.neighbors(v)) ways_on_[u] += change;
  }

  void offer_choices(NodeId v) {
    const std::size_t first = choices_.size();
    for (const NodeId w : g_.neighbors(v)) {
      if (visited_[w] != 0) continue;
      // A node with no other way in must be entered now.
      if (ways_in_[w] == 0) {
        choices_.resize(first);
        choices_.push_back(w);
        return;
      }
      choices_.push_back(w);
    }
    order_choices(first, ways_on_);
  }

  void order_choices(std::size_t first, const Buffer<NodeId>& ways) {
    std::ranges::sort(std::span(choices_).subspan(first), std::greater{},
                      [&](NodeId v) { return std::pair(ways[v], v); });
  }

  const Csr& g_;
  const Csr& incoming_;
  bool closed_;
  Buffer<std::uint8_t> visited_;
  // The arcs from and to unvisited nodes.
  Buffer<NodeId> ways_in_;
  Buffer<NodeId> ways_on_;
  Buffer<NodeId> path_;
  Buffer<NodeId> choices_;  // A stack, on which kNoNode means a step back.
};

}  // namespace

Buffer<NodeId> hamilton_path(const Csr& g, bool closed, std::int64_t max_steps, Context& ctx) {
  const Csr& incoming = g.transposed(ctx);
  if (is_ruled_out(g, incoming, closed, ctx)) return {};
  const bool small = g.num_nodes() <= kMostForSubsets;
  const std::int64_t steps = small ? std::int64_t{1} << (g.num_nodes() * 2 / 3) : max_steps;
  if (auto path = Backtracker(g, incoming, closed).search(steps, ctx)) return std::move(*path);
  if (small) return by_subsets(g, closed, ctx);
  throw ConvergenceError("after " + std::to_string(max_steps) +
                         " steps it is still unknown whether there is a Hamilton " +
                         (closed ? "cycle" : "path") + "; raise max_steps");
}

}  // namespace tiekit
