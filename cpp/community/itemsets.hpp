// Complete and dense bipartite subgraphs. A fan's basket is the centres that its arcs point to.
#pragma once

#include <tuple>
#include <vector>

#include "core/csr.hpp"

namespace tiekit::community {

// The arcs left when fans with too few links and centres with too few fans are dropped, again and
// again. A node may be both. O(n + m).
Csr bipartite_core(const Csr& g, NodeId min_links, NodeId min_fans, Context& ctx);

// The sets of centres that enough fans share, depth first, so that memory holds one branch and not,
// as in Apriori, a whole level. Maximal sets are found among the closed ones, by prefix-preserving
// closure (LCM: Uno, Kiyomi and Arimura, 2004), without visiting their subsets.
class ItemsetStream {
 public:
  ItemsetStream(Csr g, NodeId min_fans, NodeId min_size, NodeId max_size, bool maximal);

  // For some sets: the centres, then the fans, of one after another, and where each list ends.
  // Both are empty once all have been given.
  std::tuple<Buffer<NodeId>, Buffer<EdgeId>> next(Context& ctx);

 private:
  // The ways to extend one set: centre i is shared by fans[starts[i]] to fans[starts[i + 1]].
  struct Branch {
    std::size_t size;
    std::vector<NodeId> centres;
    std::vector<EdgeId> starts{0};
    Buffer<NodeId> fans;
    std::size_t done = 0;
  };

  bool visit(std::span<const NodeId> fans, NodeId last, Context& ctx);
  void branch_out(std::span<const NodeId> fans, NodeId last, std::vector<NodeId> centres,
                  Context& ctx);
  std::span<const NodeId> basket_after(NodeId fan, NodeId last) const;

  Csr g_;
  NodeId min_fans_;
  NodeId min_size_;
  NodeId max_size_;
  bool maximal_;
  bool started_ = false;
  std::vector<NodeId> chosen_;
  std::vector<Branch> stack_;
  Buffer<EdgeId> counts_;  // Zero between visits.
};

}  // namespace tiekit::community
