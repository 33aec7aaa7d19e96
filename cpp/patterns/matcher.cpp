#include "patterns/matcher.hpp"

#include <algorithm>

namespace tiekit::patterns {

Matcher::Matcher(const Pattern& pattern, NodeId root)
    : images_(pattern.labels.size()), cursors_(pattern.labels.size()) {
  // Nodes are placed most constrained first: by ties to those placed, then by degree.
  const auto size = static_cast<NodeId>(pattern.labels.size());
  std::vector<NodeId> step_of(size, kNoNode);
  std::vector<NodeId> degree(size, 0);
  std::vector<NodeId> placed_ties(size, 0);
  for (const Edge& edge : pattern.edges) {
    ++degree[edge.u];
    ++degree[edge.v];
  }
  const auto priority = [&](NodeId v) {
    return std::tuple(step_of[v] == kNoNode, placed_ties[v], degree[v]);
  };
  for (NodeId at = 0; at < size; ++at) {
    NodeId next = at == 0 && root != kNoNode ? root : 0;
    for (NodeId v = 1; v < size && (at > 0 || root == kNoNode); ++v) {
      if (priority(v) > priority(next)) next = v;
    }
    step_of[next] = at;
    Step& step = steps_.emplace_back();
    step.label = pattern.labels[next];
    step.degree = degree[next];
    for (const Edge& edge : pattern.edges) {
      if (edge.u != next && edge.v != next) continue;
      const NodeId other = edge.u + edge.v - next;
      ++placed_ties[other];
      if (step_of[other] != kNoNode) step.earlier.push_back({step_of[other], edge.label});
      const auto need = std::ranges::find_if(step.needs, [&](const Need& n) {
        return n.edge_label == edge.label && n.label == pattern.labels[other];
      });
      if (need == step.needs.end()) {
        step.needs.push_back({edge.label, pattern.labels[other], 1});
      } else {
        ++need->count;
      }
    }
  }
}

bool Matcher::fits(const Csr& g, std::span<const NodeId> labels, std::size_t at, NodeId v) const {
  const Step& step = steps_[at];
  if (labels[v] != step.label || g.degree(v) < step.degree) return false;
  const auto placed = std::span(images_).first(at);
  if (std::ranges::find(placed, v) != placed.end()) return false;
  for (std::size_t i = 1; i < step.earlier.size(); ++i) {
    const EdgeId arc = g.find_arc(v, images_[step.earlier[i].step]);
    if (arc == kNoArc || edge_label(g, arc) != step.earlier[i].label) return false;
  }
  if (std::ssize(step.earlier) == step.degree) return true;
  // Counting neighbours first stops a hub from trying every order of its leaves in vain.
  return std::ranges::all_of(step.needs, [&](const Need& need) {
    NodeId missing = need.count;
    for (EdgeId arc = g.begin(v); arc < g.end(v) && missing > 0; ++arc) {
      missing -= labels[g.target(arc)] == need.label && edge_label(g, arc) == need.edge_label;
    }
    return missing == 0;
  });
}

bool Matcher::occurs_at(const Csr& g, std::span<const NodeId> labels, NodeId at, Context& ctx) {
  if (!fits(g, labels, 0, at)) return false;
  images_[0] = at;
  bool fresh = true;
  for (std::size_t depth = 1; depth > 0;) {
    if (depth == steps_.size()) return true;
    if (++tries_ % 256 == 0) ctx.checkpoint();
    const Tie& anchor = steps_[depth].earlier.front();
    const NodeId from = images_[anchor.step];
    EdgeId arc = fresh ? g.begin(from) : cursors_[depth] + 1;
    while (arc < g.end(from) &&
           !(edge_label(g, arc) == anchor.label && fits(g, labels, depth, g.target(arc)))) {
      ++arc;
    }
    fresh = arc < g.end(from);
    if (fresh) {
      cursors_[depth] = arc;
      images_[depth++] = g.target(arc);
    } else {
      --depth;
    }
  }
  return false;
}

bool Matcher::occurs_in(const Collection& graphs, NodeId i, Context& ctx) {
  if (graphs.starts[i + 1] - graphs.starts[i] < std::ssize(steps_)) return false;
  for (NodeId v = graphs.starts[i]; v < graphs.starts[i + 1]; ++v) {
    if (occurs_at(graphs.g, graphs.labels, v, ctx)) return true;
  }
  return false;
}

Buffer<std::uint8_t> find_patterns(const Csr& patterns, std::span<const NodeId> pattern_labels,
                                   std::span<const NodeId> pattern_starts, const Csr& g,
                                   std::span<const NodeId> labels, std::span<const NodeId> starts,
                                   Context& ctx) {
  const Collection graphs{g, labels, starts};
  const std::int64_t count = std::ssize(pattern_starts) - 1;
  Buffer<std::uint8_t> found(count * graphs.size());
  parallel_tasks(ctx, count, [&](std::int64_t p, int /*worker*/) {
    const NodeId first = pattern_starts[p];
    Pattern pattern;
    for (NodeId v = first; v < pattern_starts[p + 1]; ++v) {
      pattern.labels.push_back(pattern_labels[v]);
      for (EdgeId arc = patterns.begin(v); arc < patterns.end(v); ++arc) {
        const NodeId u = patterns.target(arc);
        if (u < v) pattern.edges.push_back({u - first, v - first, edge_label(patterns, arc)});
      }
    }
    Matcher matcher(pattern);
    for (NodeId i = 0; i < graphs.size(); ++i) {
      found[p * graphs.size() + i] = matcher.occurs_in(graphs, i, ctx);
    }
  });
  return found;
}

}  // namespace tiekit::patterns
