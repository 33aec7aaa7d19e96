// Brandes's accumulation (J. Math. Sociology 25(2), 2001) for kLanes sources at once: count paths
// forwards along a PathDag, then share out each target's unit backwards.
#pragma once

#include <memory>
#include <span>

#include "core/exact_sum.hpp"
#include "traversal/path_dag.hpp"

namespace tiekit {

// A graph whose nodes may each stand for several of the user's.
struct PathProblem {
  Csr graph;
  // A pair of nodes counts for the product of these.
  Buffer<double> source_weight;
  Buffer<double> target_weight;
  // The number of interchangeable nodes that each one is on a path. Empty means one.
  Buffer<double> copies;
  bool on_arcs = false;
  bool endpoints = false;
};

class Brandes {
 public:
  Brandes(const PathProblem& problem, const Csr& incoming, Context& ctx);

  // One a node; or one an arc, followed in a directed graph by one an arc of the transpose.
  static EdgeId num_totals(const PathProblem& problem);

  // The sources are distinct, and reach no node outside [first, last).
  void add_sources(std::span<const NodeId> sources, NodeId first, NodeId last, Context& ctx);
  std::span<const ExactSum> totals() const { return totals_; }

 private:
  template <SimdLevel kLevel, bool kCopies>
  TIEKIT_INLINE inline bool accumulate(const PathDag& dag, std::span<const NodeId> sources,
                                       Context& ctx);
  void accumulate_huge_counts(const PathDag& dag, NodeId source, int lane, Context& ctx);
  void add_endpoints(const PathDag& dag, std::span<const NodeId> sources);

  const PathProblem& problem_;
  std::unique_ptr<HopDagFinder> by_hops_;
  std::unique_ptr<LengthDagFinder> by_lengths_;
  // Both end in a row of zeros.
  Buffer<Row> paths_;
  // The weight of the targets at or beyond a node, for each path that reaches it.
  Buffer<Row> share_;
  Buffer<LaneMask> reaching_;
  Buffer<ExactSum> totals_;
};

}  // namespace tiekit
