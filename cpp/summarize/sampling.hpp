// The samplers of Leskovec and Faloutsos (KDD 2006) that follow edges. Each takes a loop-free graph
// and returns `size` nodes in the order taken, with the arcs by which it went. About O(n + m).
#pragma once

#include <cstdint>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

using Drawn = std::tuple<Buffer<NodeId>, Buffer<NodePair>>;

// Each step draws an edge of a uniform node, with chance `by_node`, or else a uniform new edge. The
// last may bring one node too many.
Drawn sample_edges(const Csr& g, NodeId size, double by_node, std::uint64_t seed, Context& ctx);

// With chance `restart` a step returns to the start, or with `jump` goes to a uniform node.
Drawn sample_walk(const Csr& g, NodeId size, double restart, bool jump, std::uint64_t seed,
                  Context& ctx);

// A burning node sets fire to a geometric number of its neighbours, with mean p / (1 - p).
Drawn sample_fire(const Csr& g, NodeId size, double p, std::uint64_t seed, Context& ctx);

// Uniform nodes, each with all its out-neighbours.
Drawn sample_neighbors(const Csr& g, NodeId size, std::uint64_t seed, Context& ctx);

}  // namespace tiekit
