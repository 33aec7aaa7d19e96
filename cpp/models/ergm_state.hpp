// A graph with its ERGM statistics. Shared partners are counted as ties change, so the change
// statistics of a pair take time proportional to its two degrees, whatever the terms.
#pragma once

#include "generate/pair_table.hpp"
#include "models/changing_graph.hpp"
#include "models/terms.hpp"

namespace tiekit {

class ErgmState {
 public:
  ErgmState(const Csr& g, const Terms& terms, Context& ctx);

  const ChangingGraph& graph() const { return graph_; }
  // Counted from the graph without ties.
  std::span<const double> statistics() const { return statistics_; }
  // By tie number, if a term needs them.
  const std::vector<NodeId>& partners_of_ties() const { return partners_of_tie_; }

  // The statistics with the tie from u to v, minus those without. `tie` is its number, or kNoTie.
  std::span<const double> change(NodePair pair, TieId tie);
  // Toggles the pair last given to change().
  void accept();

 private:
  using Links = ChangingGraph::Links;

  template <class Visit>
  void for_each_common(Links a, Links b, Visit visit);
  template <class Visit>
  void for_each_two_path(Visit visit) const;
  void find_triangles();
  double change_of(const Term& term) const;

  const Terms& terms_;
  ChangingGraph graph_;
  bool counts_triangles_;
  bool counts_two_paths_;
  std::vector<double> statistics_;
  std::vector<NodeId> partners_of_tie_;
  PairTable<NodeId> partners_of_pair_;
  std::vector<TieId> marks_;

  // About the pair last given to change().
  NodePair pair_{};
  TieId tie_ = kNoTie;
  std::vector<double> change_;
  NodeId partners_ = 0;
  NodeId cycles_ = 0;
  std::vector<TieId> supported_;  // The ties to which it gives a shared partner.
};

}  // namespace tiekit
