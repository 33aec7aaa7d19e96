// Cores by peeling one level at a time (Seidman 1983; Kabir and Madduri 2017). Finding a level
// scans the nodes that are left, and a node outlasts no more levels than it has arcs: O(n + m).
#pragma once

#include "structure/degree.hpp"

namespace tiekit {

struct Peeling {
  Buffer<NodeId> core;
  // The order of removal: no node has more later neighbours than its core number.
  Buffer<NodeId> order;
  // Where in the order each round of simultaneous removals ends.
  std::vector<NodeId> round_ends;
};

// All take a loop-free graph.
Peeling peel(const Csr& g, Counted counted, Context& ctx);
Buffer<NodeId> core_number(const Csr& g, Counted counted, Context& ctx);
// Each node's round, from 1.
Buffer<NodeId> onion_layers(const Csr& g, Context& ctx);

}  // namespace tiekit
