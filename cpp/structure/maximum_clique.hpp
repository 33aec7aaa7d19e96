// Largest cliques, by branch and bound: a greedy colouring of the candidates bounds how many
// of them can join (Tomita and Seki 2003; on rows of bits, San Segundo et al. 2011).
#pragma once

#include "core/csr.hpp"

namespace tiekit {

// Both take a loop-free undirected graph.

// The members of one, in rising order.
std::vector<NodeId> maximum_clique(const Csr& g, Context& ctx);

// The size of the largest clique that holds each node.
Buffer<NodeId> clique_numbers(const Csr& g, Context& ctx);

}  // namespace tiekit
