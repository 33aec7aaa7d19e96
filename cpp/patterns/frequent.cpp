#include "patterns/frequent.hpp"

#include <atomic>
#include <iterator>
#include <map>
#include <string>
#include <unordered_map>

#include "core/build.hpp"
#include "core/union_find.hpp"
#include "patterns/colors.hpp"

namespace tiekit::patterns {
namespace {

struct Found {
  Pattern pattern;
  NodeId support = 0;
  std::vector<NodeId> holders;
};

// The same for isomorphic patterns, and seldom for others.
std::uint64_t fingerprint(const Pattern& pattern) {
  std::vector<std::uint64_t> colors(pattern.labels.begin(), pattern.labels.end());
  std::vector<std::uint64_t> around(colors.size());
  for (int round = 0; round < 3; ++round) {
    for (const auto& [u, v, label] : pattern.edges) {
      around[u] += neighbor_color(colors[v], label);
      around[v] += neighbor_color(colors[u], label);
    }
    for (std::size_t v = 0; v < colors.size(); ++v) {
      colors[v] = next_color(colors[v], std::exchange(around[v], 0));
    }
  }
  std::uint64_t sum = 0;
  for (const std::uint64_t color : colors) sum += color;
  return sum;
}

// Patterns with one number of edges, found again up to isomorphism.
class Catalogue {
 public:
  void add(const Pattern& pattern, Context& ctx) {
    std::vector<NodePair> ends;
    std::vector<double> labels;
    for (const auto& [u, v, label] : pattern.edges) {
      ends.push_back({u, v});
      labels.push_back(label);
    }
    const auto size = static_cast<NodeId>(pattern.labels.size());
    places_.emplace(fingerprint(pattern), static_cast<NodeId>(graphs_.size()));
    graphs_.emplace_back(build_csr(size, ends, labels, false, Combine::kMin, ctx), pattern.labels);
  }

  NodeId find(const Pattern& pattern, Context& ctx) const {
    for (auto [at, end] = places_.equal_range(fingerprint(pattern)); at != end; ++at) {
      const auto& [g, labels] = graphs_[at->second];
      const std::array<NodeId, 2> starts{0, g.num_nodes()};
      if (Matcher(pattern).occurs_in({g, labels, starts}, 0, ctx)) return at->second;
    }
    return kNoNode;
  }

 private:
  std::unordered_multimap<std::uint64_t, NodeId> places_;
  std::vector<std::pair<Csr, std::vector<NodeId>>> graphs_;
};

// The pattern less one edge, and less a leaf that hung on it; nothing if it falls apart.
std::optional<Pattern> without_edge(const Pattern& pattern, std::size_t gone) {
  std::vector<NodeId> renamed(pattern.labels.size(), kNoNode);
  UnionFind parts(static_cast<NodeId>(renamed.size()));
  Pattern rest;
  const auto keep = [&](NodeId v) {
    if (renamed[v] == kNoNode) {
      renamed[v] = static_cast<NodeId>(rest.labels.size());
      rest.labels.push_back(pattern.labels[v]);
    }
    return renamed[v];
  };
  for (std::size_t i = 0; i < pattern.edges.size(); ++i) {
    if (i == gone) continue;
    rest.edges.push_back(
        {keep(pattern.edges[i].u), keep(pattern.edges[i].v), pattern.edges[i].label});
    parts.unite(rest.edges.back().u, rest.edges.back().v);
  }
  if (parts.size(0) < std::ssize(rest.labels)) return std::nullopt;
  return rest;
}

class Miner {
 public:
  Miner(const Collection& graphs, bool by_images, NodeId min_support, std::int64_t limit)
      : graphs_(graphs), by_images_(by_images), min_support_(min_support), limit_(limit) {
    for (NodeId v = 0; by_images && v < graphs.g.num_nodes(); ++v) {
      bearers_[graphs.labels[v]].push_back(v);
    }
  }

  std::vector<Found> single_edges(Context& ctx) {
    std::map<std::tuple<NodeId, NodeId, double>, std::vector<NodeId>> holders;
    const Csr& g = graphs_.g;
    for (NodeId i = 0; i < graphs_.size(); ++i) {
      for (NodeId v = graphs_.starts[i]; v < graphs_.starts[i + 1]; ++v) {
        ctx.checkpoint();
        for (EdgeId arc = g.begin(v); arc < g.end(v); ++arc) {
          const NodeId other = graphs_.labels[g.target(arc)];
          if (other < graphs_.labels[v]) continue;
          std::vector<NodeId>& list = holders[{graphs_.labels[v], other, edge_label(g, arc)}];
          if (list.empty() || list.back() != i) list.push_back(i);
        }
      }
    }
    std::vector<Found> level;
    for (auto& [kind, list] : holders) {
      const auto [a, b, label] = kind;
      if (!keep_if_frequent({{{a, b}, {{0, 1, label}}}, 0, std::move(list)}, level, ctx)) continue;
      growths_[a].emplace_back(b, label);
      if (a != b) growths_[b].emplace_back(a, label);
    }
    return level;
  }

  std::vector<Found> grow(const std::vector<Found>& level, Context& ctx) {
    Catalogue catalogue;
    for (const Found& found : level) {
      ctx.checkpoint();
      catalogue.add(found.pattern, ctx);
    }
    std::vector<std::vector<Found>> children(level.size());
    parallel_tasks(ctx, std::ssize(level), [&](std::int64_t parent, int /*worker*/) {
      Catalogue tried;
      for_each_extension(level[parent].pattern, [&](const Pattern& child) {
        ctx.checkpoint();
        // A child is left to the first of its parents, so that it is made once.
        std::vector<NodeId> holders = level[parent].holders;
        for (std::size_t edge = 0; edge + 1 < child.edges.size(); ++edge) {
          const std::optional<Pattern> part = without_edge(child, edge);
          if (!part) continue;
          const NodeId other = catalogue.find(*part, ctx);
          if (other < parent) return;
          std::vector<NodeId> both;
          std::ranges::set_intersection(holders, level[other].holders, std::back_inserter(both));
          holders = std::move(both);
        }
        if (tried.find(child, ctx) != kNoNode) return;
        tried.add(child, ctx);
        keep_if_frequent({child, 0, std::move(holders)}, children[parent], ctx);
      });
    });
    std::vector<Found> next;
    for (std::vector<Found>& family : children) std::ranges::move(family, std::back_inserter(next));
    return next;
  }

 private:
  template <class Visit>
  void for_each_extension(Pattern pattern, Visit visit) const {
    const auto size = static_cast<NodeId>(pattern.labels.size());
    const auto try_edge = [&](const Edge& edge) {
      pattern.edges.push_back(edge);
      visit(pattern);
      pattern.edges.pop_back();
    };
    for (NodeId u = 0; u < size; ++u) {
      for (const auto& [far_label, label] : growths_.at(pattern.labels[u])) {
        for (NodeId v = u + 1; v < size; ++v) {
          const auto joins = [&](const Edge& edge) { return edge.u == u && edge.v == v; };
          if (pattern.labels[v] == far_label && std::ranges::none_of(pattern.edges, joins)) {
            try_edge({u, v, label});
          }
        }
        pattern.labels.push_back(far_label);
        try_edge({u, size, label});
        pattern.labels.pop_back();
      }
    }
  }

  bool keep_if_frequent(Found found, std::vector<Found>& kept, Context& ctx) {
    found.support = by_images_ ? least_images(found.pattern, ctx) : count_holders(found, ctx);
    if (found.support < min_support_) return false;
    if (++total_ > limit_) {
      throw std::invalid_argument("more than " + std::to_string(limit_) +
                                  " patterns are frequent; raise support or limit, or lower "
                                  "max_edges");
    }
    kept.push_back(std::move(found));
    return true;
  }

  NodeId count_holders(Found& found, Context& ctx) const {
    Matcher matcher(found.pattern);
    std::int64_t spare = std::ssize(found.holders) - min_support_;
    std::erase_if(found.holders, [&](NodeId i) {
      const bool missing = spare < 0 || !matcher.occurs_in(graphs_, i, ctx);
      spare -= missing;
      return missing;
    });
    return static_cast<NodeId>(found.holders.size());
  }

  NodeId least_images(const Pattern& pattern, Context& ctx) const {
    NodeId least = kMaxNodes;
    for (NodeId root = 0; root < std::ssize(pattern.labels) && least >= min_support_; ++root) {
      Matcher matcher(pattern, root);
      NodeId images = 0;
      for (const NodeId v : bearers_.at(pattern.labels[root])) {
        images += matcher.occurs_at(graphs_.g, graphs_.labels, v, ctx);
        if (images == least) break;
      }
      least = images;
    }
    return least;
  }

  Collection graphs_;
  bool by_images_;
  NodeId min_support_;
  std::int64_t limit_;
  std::atomic<std::int64_t> total_{0};
  std::unordered_map<NodeId, std::vector<NodeId>> bearers_;
  // For each node label, the far label and the edge label of the frequent edges at it.
  std::unordered_map<NodeId, std::vector<std::pair<NodeId, double>>> growths_;
};

}  // namespace

Mined frequent_patterns(const Csr& g, std::span<const NodeId> labels,
                        std::span<const NodeId> starts, bool by_images, NodeId min_support,
                        NodeId max_edges, std::int64_t limit, Context& ctx) {
  Miner miner({g, labels, starts}, by_images, min_support, limit);
  Mined mined;
  auto& [sizes, node_labels, ends, edge_labels, holders] = mined;
  ctx.expect(max_edges);
  std::vector<Found> level = miner.single_edges(ctx);
  for (NodeId edges = 1; !level.empty(); ++edges) {
    for (const Found& found : level) {
      const Pattern& pattern = found.pattern;
      sizes.insert(sizes.end(), {static_cast<NodeId>(pattern.labels.size()), edges, found.support,
                                 static_cast<NodeId>(found.holders.size())});
      node_labels.insert(node_labels.end(), pattern.labels.begin(), pattern.labels.end());
      holders.insert(holders.end(), found.holders.begin(), found.holders.end());
      for (const auto& [u, v, label] : pattern.edges) {
        ends.push_back({u, v});
        edge_labels.push_back(label);
      }
    }
    if (edges == max_edges) break;
    ctx.advance();
    level = miner.grow(level, ctx);
  }
  return mined;
}

}  // namespace tiekit::patterns
