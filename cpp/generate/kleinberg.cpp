// Kleinberg's navigable lattice (STOC 2000). An offset is stored as the node that lies that far
// from the origin, so one table of n entries serves every node. Off the torus each axis of an
// offset also takes a sign, and an offset that leaves the grid is drawn again. O(n + m).
#include <array>

#include "generate/drawing.hpp"
#include "generate/generate.hpp"

namespace tiekit {
namespace {

using Point = std::array<NodeId, 8>;

struct Lattice {
  NodeId side;
  int dimension;
  bool torus;

  Point point(NodeId v) const {
    Point at{};
    for (int axis = 0; axis < dimension; ++axis, v /= side) at[axis] = v % side;
    return at;
  }

  NodeId length(const Point& offset) const {
    NodeId sum = 0;
    for (const NodeId step : offset) sum += torus ? std::min(step, side - step) : step;
    return sum;
  }

  // One bit for each axis on which the offset's sign matters.
  unsigned signed_axes(const Point& offset) const {
    unsigned axes = 0;
    for (int axis = 0; axis < dimension && !torus; ++axis) axes |= (offset[axis] != 0) << axis;
    return axes;
  }

  // kNoNode if the move leaves the grid.
  NodeId move(const Point& from, const Point& offset, unsigned backward) const {
    NodeId v = 0;
    for (int axis = dimension - 1; axis >= 0; --axis) {
      std::int64_t at = from[axis];
      at += ((backward >> axis) & 1) != 0 ? -offset[axis] : offset[axis];
      if (torus && at >= side) at -= side;
      if (at < 0 || at >= side) return kNoNode;
      v = v * side + static_cast<NodeId>(at);
    }
    return v;
  }
};

}  // namespace

Buffer<NodePair> kleinberg(NodeId side, int dimension, NodeId local, NodeId long_links,
                           double exponent, bool torus, std::uint64_t seed, Context& ctx) {
  const Lattice lattice{side, dimension, torus};
  NodeId n = 1;
  for (int axis = 0; axis < dimension; ++axis) n *= side;
  std::vector<double> weights(n, 0.0);
  std::vector<std::pair<Point, unsigned>> near;
  Pacer table_pacer;
  for (NodeId v = 1; v < n; ++v) {
    table_pacer.spend(1, ctx);
    const Point offset = lattice.point(v);
    const unsigned axes = lattice.signed_axes(offset);
    weights[v] = (1 << std::popcount(axes)) * std::pow(lattice.length(offset), -exponent);
    for (unsigned signs = 0; lattice.length(offset) <= local && signs <= axes; ++signs) {
      if ((signs & ~axes) == 0) near.emplace_back(offset, signs);
    }
  }
  const AliasTable table(std::move(weights), ctx);

  const std::int64_t grain = 1 + kGrain / (1 + std::ssize(near) + 4 * std::int64_t{long_links});
  return gather_pairs(ctx, ceil_div(n, grain), [&](std::int64_t task, auto& pairs) {
    Random random(seed, task);
    Pacer pacer;
    std::vector<NodeId> targets;
    const std::int64_t last = std::min<std::int64_t>(n, (task + 1) * grain);
    for (auto u = static_cast<NodeId>(task * grain); u < last; ++u) {
      const Point from = lattice.point(u);
      targets.clear();
      for (const auto& [offset, signs] : near) {
        if (const NodeId v = lattice.move(from, offset, signs); v != kNoNode) targets.push_back(v);
      }
      for (const std::size_t wanted = targets.size() + long_links; targets.size() < wanted;) {
        pacer.spend(1, ctx);
        const Point offset = lattice.point(table.draw(random));
        const NodeId v = lattice.move(from, offset, torus ? 0 : random.below(256U));
        if (v != kNoNode) targets.push_back(v);
      }
      std::sort(targets.begin(), targets.end());
      targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
      for (const NodeId v : targets) pairs.push_back({u, v});
    }
  });
}

}  // namespace tiekit
