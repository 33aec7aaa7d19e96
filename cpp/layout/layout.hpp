// Positions for drawing. Each function takes an undirected graph without self-loops, whose values
// are strengths, and returns x and y for each node in turn, inside [-1, 1].
#pragma once

#include <functional>
#include <span>

#include "core/csr.hpp"

namespace tiekit {

struct Point {
  double x;
  double y;
};

// Multilevel and force-directed. Nodes are coarsened within their `community` first.
Buffer<double> force_layout(const Csr& g, std::span<const NodeId> community, std::uint64_t seed,
                            Context& ctx);

// The two smoothest eigenvectors of each component's random walk (Koren 2005).
Buffer<double> spectral_layout(const Csr& g, std::uint64_t seed, Context& ctx);

// Each group fills a disc, with its best-linked members in the middle.
Buffer<double> grouped_layout(const Csr& g, std::span<const NodeId> group, Context& ctx);

// A large component has more to show for each node than a small one, so it gets more room a node.
constexpr double kComponentGrowth = 0.66;

// Draws each group on its own, then sets the drawings side by side, with radii that grow as size to
// the power `growth`. draw gets the group's subgraph and its nodes. Groups are numbered from 0
// without gaps.
using DrawGroup = std::function<Buffer<Point>(const Csr&, std::span<const NodeId>)>;
Buffer<double> draw_apart(const Csr& g, std::span<const NodeId> group, double growth,
                          const DrawGroup& draw, Context& ctx);

}  // namespace tiekit
