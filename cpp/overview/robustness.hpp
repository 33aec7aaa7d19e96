// How a network falls apart as nodes are removed: they are put back in reverse, with union-find.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// After 0, 1, ... n removals: the size of the largest component, and the mean size of the others.
// Both are means over the orders, each of which lists all n nodes. g is undirected.
std::tuple<Buffer<double>, Buffer<double>> removal_curves(const Csr& g,
                                                          std::span<const NodeId> orders,
                                                          Context& ctx);

// `count` uniform permutations of the nodes, one after the other.
Buffer<NodeId> random_orders(NodeId num_nodes, std::int64_t count, std::uint64_t seed,
                             Context& ctx);

// Always the node with the most edges left, and the first of a tie. g has no loops.
Buffer<NodeId> adaptive_degree_order(const Csr& g, Context& ctx);

}  // namespace tiekit
