// The maximum flow, or minimum cut, between given pairs or between all.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// Arc values are capacities. A node paired with itself gets 0.
Buffer<double> pair_flows(const Csr& g, std::span<const NodePair> pairs, Context& ctx);

// A tree whose weakest edge between two nodes is their flow in the undirected graph, from n - 1
// flows (Gusfield 1990): each node's parent, which is an earlier node, and the value between them.
std::tuple<Buffer<NodeId>, Buffer<double>> flow_tree(const Csr& g, Context& ctx);

// A row of n flows a source, from such a tree.
Buffer<double> flow_rows(std::span<const NodeId> parent, std::span<const double> value,
                         std::span<const NodeId> sources, Context& ctx);

}  // namespace tiekit
