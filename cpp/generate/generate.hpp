// Random graphs, as lists of pairs without self-loops or repeats unless stated.
#pragma once

#include <span>

#include "core/context.hpp"
#include "core/types.hpp"

namespace tiekit {

// Each pair of a patch of the adjacency matrix is an edge with that patch's chance. `rows` and
// `columns` hold each patch's [first, last) nodes: the same range, or two that do not overlap.
// One patch's pairs come out sorted, unless it is undirected and on the diagonal.
Buffer<NodePair> independent_pairs(std::span<const NodePair> rows,
                                   std::span<const NodePair> columns,
                                   std::span<const double> chances, bool directed,
                                   std::uint64_t seed, Context& ctx);
Buffer<NodePair> uniform_pairs(NodeId n, EdgeId m, bool directed, std::uint64_t seed, Context& ctx);

// `quadrants` holds a, b, c and d.
Buffer<NodePair> rmat(int scale, EdgeId m, std::span<const double> quadrants, bool directed,
                      std::uint64_t seed, Context& ctx);

// Sorted, lower end first.
Buffer<NodePair> watts_strogatz(NodeId n, NodeId k, double p, bool add, std::uint64_t seed,
                                Context& ctx);
Buffer<NodePair> watts_alpha(NodeId n, double k, EdgeId m, double alpha, double base, bool ring,
                             std::uint64_t seed, Context& ctx);
// Sorted.
Buffer<NodePair> kleinberg(NodeId side, int dimension, NodeId local, NodeId long_links,
                           double exponent, bool torus, std::uint64_t seed, Context& ctx);

// Grows `start`, on the nodes below `first_new`, of which at least k have an edge. The new edges
// follow, sorted, with the new node first.
Buffer<NodePair> barabasi_albert(NodeId n, NodeId k, std::span<const NodePair> start,
                                 NodeId first_new, std::uint64_t seed, Context& ctx);
Buffer<NodePair> albert_barabasi(NodeId n, NodeId k, double p, double q, std::uint64_t seed,
                                 Context& ctx);

// For these two, `in_degrees` is empty if the graph is undirected.
// A uniform matching of edge ends; without `erase`, self-loops and repeats stay.
Buffer<NodePair> match_stubs(std::span<const NodeId> degrees, std::span<const NodeId> in_degrees,
                             bool erase, std::uint64_t seed, Context& ctx);
// One simple graph with these degrees. Throws std::invalid_argument if there is none.
Buffer<NodePair> realize_degrees(std::span<const NodeId> degrees,
                                 std::span<const NodeId> in_degrees, Context& ctx);

// Edge i keeps its place in the list and, if directed, its source.
Buffer<NodePair> swap_edges(std::span<const NodePair> edges, bool directed, std::int64_t attempts,
                            std::uint64_t seed, Context& ctx);

}  // namespace tiekit
