// Shortest-path betweenness of nodes and edges, by hops or by positive arc values. The graph has no
// self-loops. O(nm) time by hops, and O(n + m) memory a thread.
#pragma once

#include <span>

#include "centrality/reductions.hpp"

namespace tiekit {

struct BetweennessQuery {
  bool on_arcs = false;
  bool endpoints = false;
  // A pair counts for the product of these. Both empty means every pair, once.
  std::span<const double> source_weight = {};
  std::span<const double> target_weight = {};
};

// The work cut into batches of sources. Totals of any ranges of batches add up exactly.
class BetweennessPlan {
 public:
  BetweennessPlan(const Csr& g, const BetweennessQuery& query, Context& ctx);

  std::int64_t num_batches() const { return ceil_div(std::ssize(sources_), kLanes); }
  Buffer<ExactSum> run(std::int64_t first_batch, std::int64_t last_batch, Context& ctx) const;
  // One score a node, or one an arc. An undirected pair counts once, and both arcs of an edge hold
  // the edge's score.
  Buffer<double> scores(std::span<const ExactSum> totals, Context& ctx) const;

 private:
  void order_nodes(Context& ctx);

  Csr g_;
  Reduction reduction_;
  Buffer<NodeId> component_bounds_;
  Buffer<NodeId> sources_;
};

Buffer<double> betweenness(const Csr& g, const BetweennessQuery& query, Context& ctx);

// Weights that make `count` nodes, drawn without replacement, an unbiased sample of all.
Buffer<double> sample_weights(NodeId num_nodes, NodeId count, std::uint64_t seed, Context& ctx);

}  // namespace tiekit
