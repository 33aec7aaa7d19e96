#include "community/modes.hpp"
#include "layout/layout.hpp"
#include "traversal/components.hpp"

namespace tiekit {

Buffer<double> spectral_layout(const Csr& g, std::uint64_t seed, Context& ctx) {
  const auto draw = [&](const Csr& part, std::span<const NodeId> nodes) {
    const auto axes = community::smoothest_modes(part, 2, Random(seed, nodes[0]), ctx);
    Buffer<Point> points(nodes.size());
    parallel_for(ctx, nodes.size(), [&](std::size_t v) { points[v] = {axes[0][v], axes[1][v]}; });
    return points;
  };
  return draw_apart(g, weak_components(g, ctx), kComponentGrowth, draw, ctx);
}

}  // namespace tiekit
