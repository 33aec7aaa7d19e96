// Flow betweenness (Freeman, Borgatti and White, Social Networks 13(2), 1991). Undirected, all
// pairs come from one flow tree (Gusfield 1990) for each node left out: n^2 flows. Directed, each
// pair is solved again without each node that its flow passed.
#pragma once

#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// For each node of a loop-free graph: how much flow the pairs of other nodes lose without it, and
// how much they have with it.
std::tuple<Buffer<double>, Buffer<double>> flow_betweenness(const Csr& g, Context& ctx);

}  // namespace tiekit
