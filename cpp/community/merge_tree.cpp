#include "community/merge_tree.hpp"

#include <numeric>

#include "core/groups.hpp"
#include "core/strength.hpp"

namespace tiekit::community {
namespace {

// A union-find without compression that remembers when each link was made.
class MeetingTimes {
 public:
  MeetingTimes(NodeId n, std::span<const NodePair> merges, Context& ctx)
      : parent_(n, kNoNode), since_(n, kMaxNodes) {
    const Buffer<NodeId> sizes = merge_sizes(n, merges, ctx);
    Buffer<NodeId> roots(merges.size());
    const auto size = [&](NodeId group) { return group < n ? 1 : sizes[group - n]; };
    const auto root = [&](NodeId group) { return group < n ? group : roots[group - n]; };
    for (NodeId i = 0; i < std::ssize(merges); ++i) {
      auto [large, small] = merges[i];
      if (size(large) < size(small)) std::swap(large, small);
      roots[i] = parent_[root(small)] = root(large);
      since_[root(small)] = i + 1;
    }
  }

  // How many merges it takes to bring the two together; kMaxNodes if none does.
  NodeId between(NodeId u, NodeId v) const {
    NodeId time = 0;
    while (u != v && time != kMaxNodes) {
      if (since_[u] > since_[v]) std::swap(u, v);
      time = since_[u];
      u = parent_[u];
    }
    return time;
  }

 private:
  Buffer<NodeId> parent_;
  Buffer<NodeId> since_;
};

}  // namespace

std::tuple<Buffer<NodePair>, Buffer<NodeId>> merges_of_levels(
    std::span<const Buffer<NodeId>> parents, std::span<const NodeId> membership, Context& ctx) {
  struct Piece {
    NodeId name;
    NodeId group;
    NodeId top;
  };
  const auto n = static_cast<NodeId>(membership.size());
  Buffer<NodeId> next(n + 1, 0);
  for (const NodeId top : membership) ++next[top + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  Buffer<Piece> pieces(n);
  for (NodeId v = 0; v < n; ++v) pieces[next[membership[v]]++] = {v, v, membership[v]};
  Buffer<NodePair> merges;
  Buffer<NodeId> levels;
  merges.reserve(n);
  for (NodeId level = 1; level <= std::ssize(parents); ++level) {
    ctx.checkpoint();
    Buffer<NodeId> piece_of(pieces.size(), kNoNode);
    NodeId kept = 0;
    for (Piece piece : pieces) {
      piece.group = level == std::ssize(parents) ? piece.top : parents[level - 1][piece.group];
      NodeId& known = piece_of[piece.group];
      if (known == kNoNode || pieces[known].top != piece.top) {
        known = kept;
        pieces[kept++] = piece;
        continue;
      }
      const NodeId other =
          std::exchange(pieces[known].name, n + static_cast<NodeId>(merges.size()));
      merges.push_back({std::min(other, piece.name), std::max(other, piece.name)});
    }
    pieces.resize(kept);
    levels.resize(merges.size(), level);
  }
  return {std::move(merges), std::move(levels)};
}

Buffer<NodeId> apply_merges(NodeId num_nodes, std::span<const NodePair> merges, Context& /*ctx*/) {
  Buffer<NodeId> group(num_nodes + merges.size(), kNoNode);
  NodeId count = 0;
  for (auto name = std::ssize(group) - 1; name >= 0; --name) {
    if (group[name] == kNoNode) group[name] = count++;
    if (name < num_nodes) continue;
    const auto [a, b] = merges[name - num_nodes];
    group[a] = group[b] = group[name];
  }
  group.resize(num_nodes);
  renumber_groups(group);
  return group;
}

Buffer<NodeId> merge_sizes(NodeId num_nodes, std::span<const NodePair> merges, Context& /*ctx*/) {
  Buffer<NodeId> sizes(merges.size());
  const auto size = [&](NodeId group) { return group < num_nodes ? 1 : sizes[group - num_nodes]; };
  for (std::size_t i = 0; i < merges.size(); ++i) {
    sizes[i] = size(merges[i].source) + size(merges[i].target);
  }
  return sizes;
}

Buffer<double> merge_modularities(const Csr& g, std::span<const NodePair> merges, double resolution,
                                  Context& ctx) {
  Buffer<double> out = out_strengths(g, ctx);
  Buffer<double> in = in_strengths(g, ctx);
  const double total = std::accumulate(out.begin(), out.end(), 0.0);
  Buffer<double> change(merges.size() + 1, total > 0 ? 0 : kNaN);
  if (total == 0) return change;
  const MeetingTimes times(g.num_nodes(), merges, ctx);
  for (NodeId u = 0; u < g.num_nodes(); ++u) {
    ctx.checkpoint();
    out[u] /= total;
    in[u] /= total;
    change[0] -= resolution * out[u] * in[u];
    for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
      if (!g.directed() && g.target(arc) > u) break;
      const NodeId time = times.between(u, g.target(arc));
      if (time != kMaxNodes) change[time] += g.value(arc) / total * (g.directed() ? 1 : 2);
    }
  }
  for (std::size_t i = 0; i < merges.size(); ++i) {
    const auto [a, b] = merges[i];
    change[i + 1] -= resolution * (out[a] * in[b] + in[a] * out[b]);
    out.push_back(out[a] + out[b]);
    in.push_back(in[a] + in[b]);
  }
  std::partial_sum(change.begin(), change.end(), change.begin());
  return change;
}

}  // namespace tiekit::community
