// Disjoint sets with union by size and path halving, for one thread.
#pragma once

#include <utility>

#include "core/types.hpp"

namespace tiekit {

class UnionFind {
 public:
  explicit UnionFind(NodeId count) : link_(count, -1) {}

  NodeId find(NodeId v) {
    while (link_[v] >= 0) {
      if (link_[link_[v]] >= 0) link_[v] = link_[link_[v]];
      v = link_[v];
    }
    return v;
  }

  // Returns whether the two were apart.
  bool unite(NodeId a, NodeId b) {
    a = find(a);
    b = find(b);
    if (a == b) return false;
    if (link_[a] > link_[b]) std::swap(a, b);
    link_[a] += link_[b];
    link_[b] = a;
    return true;
  }

  NodeId size(NodeId v) { return -link_[find(v)]; }

 private:
  Buffer<NodeId> link_;  // The parent, or minus the size at a root.
};

}  // namespace tiekit
