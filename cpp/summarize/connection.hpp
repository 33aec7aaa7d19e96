// Connection subgraphs (Faloutsos, McCurley and Tomkins, KDD 2004). The graph is undirected and
// loop-free, and its values are conductances above zero. Every node also leaks to the ground,
// through `sink` times its total conductance.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// The first `count` nodes that best-first searches from both ends settle, avoiding hubs.
Buffer<NodeId> candidate_nodes(const Csr& g, NodeId source, NodeId target, NodeId count,
                               Context& ctx);

// Gauss-Seidel sweeps from `start`, with the source at 1 and the target at 0. Voltages fall
// exponentially with distance, so each is settled relative to its own size, down to the size of
// those around the target.
Buffer<double> settle_voltages(const Csr& g, NodeId source, NodeId target, double sink,
                               std::span<const double> start, Context& ctx);

// Adds the downhill paths that deliver most current for each new node, up to `budget` nodes, in
// O(budget * m) a path. Returns the paths end to end, where each ends, the current that each
// delivers, the current that their nodes capture together, and all that enters the target.
std::tuple<Buffer<NodeId>, Buffer<EdgeId>, Buffer<double>, double, double> connecting_paths(
    const Csr& g, NodeId source, NodeId target, double sink, std::span<const double> voltage,
    NodeId budget, Context& ctx);

}  // namespace tiekit
