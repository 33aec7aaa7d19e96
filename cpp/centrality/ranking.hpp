// Rankings made from a graph's arcs or from PageRank.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// SALSA's hubs and authorities (Lempel and Moran 2000) in closed form; zeros if no arc has weight.
std::tuple<Buffer<double>, Buffer<double>> salsa(const Csr& g, Context& ctx);

// One row of n ranks for each row of n teleport shares.
Buffer<double> pageranks(const Csr& g, double damping, std::span<const double> teleports,
                         double tol, Context& ctx);

// From each node, the arcs to its `top` neighbours of highest score among those above its own.
Buffer<NodePair> arcs_to_superiors(const Csr& g, std::span<const double> score, NodeId top,
                                   Context& ctx);

}  // namespace tiekit
