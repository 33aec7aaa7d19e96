// Hierarchies as lists of merges, named as SciPy names them: the n nodes are 0 to n - 1, and merge
// i makes the group n + i.
#pragma once

#include <span>

#include "core/csr.hpp"
#include "core/union_find.hpp"

namespace tiekit {

// Writes down merges that are given by any member of each group.
class MergeRecorder {
 public:
  explicit MergeRecorder(NodeId num_nodes);

  // Does nothing if the two are in one group already.
  void join(NodeId a, NodeId b, NodeId level);

  Buffer<NodePair> merges;
  Buffer<NodeId> levels;

 private:
  UnionFind groups_;
  Buffer<NodeId> name_;
};

// Each node's group after the merges.
Buffer<NodeId> apply_merges(NodeId num_nodes, std::span<const NodePair> merges, Context& ctx);

// The number of nodes in the group that each merge makes.
Buffer<NodeId> merge_sizes(NodeId num_nodes, std::span<const NodePair> merges, Context& ctx);

// The modularity before any merge, and after each. O(m log n).
Buffer<double> merge_modularities(const Csr& g, std::span<const NodePair> merges, double resolution,
                                  Context& ctx);

}  // namespace tiekit
