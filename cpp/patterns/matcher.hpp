// Small connected patterns, and finding one in a graph by backtracking. Graphs are undirected and
// loop-free.
#pragma once

#include <span>
#include <vector>

#include "core/csr.hpp"

namespace tiekit::patterns {

// An arc's value is its label, and a graph without values has the label 0 throughout.
inline double edge_label(const Csr& g, EdgeId arc) { return g.weighted() ? g.value(arc) : 0; }

struct Edge {
  NodeId u;
  NodeId v;
  double label;
};

struct Pattern {
  std::vector<NodeId> labels;
  std::vector<Edge> edges;
};

// Many graphs side by side in one: graph i has the nodes from starts[i] up to starts[i + 1].
struct Collection {
  const Csr& g;
  std::span<const NodeId> labels;
  std::span<const NodeId> starts;

  NodeId size() const { return static_cast<NodeId>(starts.size() - 1); }
};

// Looks for a copy of the pattern, which need not be induced.
class Matcher {
 public:
  // The search starts at the pattern's node `root`, by default its busiest.
  explicit Matcher(const Pattern& pattern, NodeId root = kNoNode);

  // Whether a copy has the root at `at`.
  bool occurs_at(const Csr& g, std::span<const NodeId> labels, NodeId at, Context& ctx);
  bool occurs_in(const Collection& graphs, NodeId i, Context& ctx);

 private:
  struct Tie {
    NodeId step;
    double label;
  };
  // So many neighbours with this node label, along edges with this label.
  struct Need {
    double edge_label;
    NodeId label;
    NodeId count;
  };
  struct Step {
    NodeId label = 0;
    NodeId degree = 0;
    std::vector<Tie> earlier;
    std::vector<Need> needs;
  };

  bool fits(const Csr& g, std::span<const NodeId> labels, std::size_t step, NodeId v) const;

  std::vector<Step> steps_;
  std::vector<NodeId> images_;
  std::vector<EdgeId> cursors_;
  std::uint32_t tries_ = 0;
};

// One row a pattern, one 0 or 1 a graph.
Buffer<std::uint8_t> find_patterns(const Csr& patterns, std::span<const NodeId> pattern_labels,
                                   std::span<const NodeId> pattern_starts, const Csr& g,
                                   std::span<const NodeId> labels, std::span<const NodeId> starts,
                                   Context& ctx);

}  // namespace tiekit::patterns
