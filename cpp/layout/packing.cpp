// Groups are discs, set in rings around the largest.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "community/grouping.hpp"
#include "layout/layout.hpp"

namespace tiekit {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

// One node has no extent, and small groups stay visible beside a giant.
double radius_for(double size, double largest, double growth) {
  const double visible = 0.008 * std::pow(largest, growth) * (std::sqrt(size) - 1);
  return std::max((std::pow(size, growth) - 1) / (2 * growth), visible);
}

// Takes radii that fall.
Buffer<Point> centres_in_rings(std::span<const double> radius, Context& ctx) {
  const double gap = 0.6 + 0.007 * radius[0];
  Buffer<Point> centre(radius.size(), {0, 0});
  // A centre piece only makes sense if it stands out; equals share the first ring.
  const bool has_centre = radius.size() == 1 || radius.size() > 6 || radius[0] > 1.5 * radius[1];
  double inner = has_centre ? radius[0] + gap : 0;
  for (std::size_t first = has_centre ? 1 : 0, last = first; first < radius.size(); first = last) {
    ctx.checkpoint();
    const double widest = radius[first] + gap;
    const auto count = static_cast<double>(radius.size());
    const double ring = inner > 0 ? inner + widest : widest / std::sin(kTurn / 2 / count);
    const auto arc = [&](std::size_t i) {
      return 2 * std::asin(std::min(1.0, (radius[i] + gap) / ring));
    };
    double used = 0;
    while (last < radius.size() && used + arc(last) <= kTurn + 1e-9) used += arc(last++);
    double angle = static_cast<double>(first);
    for (std::size_t i = first; i < last; ++i) {
      const double share = arc(i) * kTurn / used;
      centre[i] = {ring * std::cos(angle + share / 2), ring * std::sin(angle + share / 2)};
      angle += share;
    }
    inner = ring + widest;
  }
  return centre;
}

struct Box {
  Point low{kInfinity, kInfinity};
  Point high{-kInfinity, -kInfinity};

  explicit Box(std::span<const Point> points) {
    for (const Point& p : points) {
      low = {std::min(low.x, p.x), std::min(low.y, p.y)};
      high = {std::max(high.x, p.x), std::max(high.y, p.y)};
    }
  }
  Point middle() const { return {(low.x + high.x) / 2, (low.y + high.y) / 2}; }
};

void fit_in_disc(std::span<Point> points, Point centre, double radius) {
  const Point middle = Box(points).middle();
  double reach = 0;
  for (const Point& p : points) reach = std::max(reach, std::hypot(p.x - middle.x, p.y - middle.y));
  const double scale = reach > 0 ? radius / reach : 0;
  for (Point& p : points) {
    p = {centre.x + scale * (p.x - middle.x), centre.y + scale * (p.y - middle.y)};
  }
}

}  // namespace

Buffer<double> draw_apart(const Csr& g, std::span<const NodeId> group, double growth,
                          const DrawGroup& draw, Context& ctx) {
  const NodeId n = g.num_nodes();
  if (n == 0) return {};
  const community::Grouping groups(group, ctx);
  Buffer<NodeId> sizes(groups.count());
  for (NodeId c = 0; c < groups.count(); ++c) sizes[c] = groups.size(c);
  const Buffer<NodeId> by_size = community::falling_order(sizes, ctx);
  Buffer<double> radius(groups.count());
  parallel_for(ctx, groups.count(), [&](NodeId i) {
    sizes[i] = groups.size(by_size[i]);
    radius[i] = radius_for(sizes[i], groups.size(by_size[0]), growth);
  });
  const Buffer<Point> centre = centres_in_rings(radius, ctx);

  Buffer<Point> points(n);
  community::parallel_parts(ctx, sizes, 2048, [&](NodeId i) {
    const std::span<const NodeId> nodes = groups.nodes(by_size[i]);
    if (nodes.size() == 1) {
      points[nodes[0]] = centre[i];
      return;
    }
    Buffer<Point> own = nodes.size() > 2 ? draw(groups.subgraph(g, by_size[i], ctx), nodes)
                                         : Buffer<Point>{{0, 0}, {1, 0}};
    fit_in_disc(own, centre[i], radius[i]);
    for (std::size_t j = 0; j < nodes.size(); ++j) points[nodes[j]] = own[j];
  });

  const Box box(points);
  const double half = std::max({box.high.x - box.low.x, box.high.y - box.low.y, 1e-9}) / 2;
  Buffer<double> xy;
  xy.reserve(2 * points.size());
  for (const Point& p : points) {
    xy.push_back(std::clamp((p.x - box.middle().x) / half, -1.0, 1.0));
    xy.push_back(std::clamp((p.y - box.middle().y) / half, -1.0, 1.0));
  }
  return xy;
}

Buffer<double> grouped_layout(const Csr& g, std::span<const NodeId> group, Context& ctx) {
  const auto sunflower = [&](const Csr& part, std::span<const NodeId> /*nodes*/) {
    Buffer<NodeId> degrees(part.num_nodes());
    for (NodeId v = 0; v < part.num_nodes(); ++v) degrees[v] = part.degree(v);
    const Buffer<NodeId> order = community::falling_order(degrees, ctx);
    Buffer<Point> points(order.size());
    parallel_for(ctx, part.num_nodes(), [&](NodeId i) {
      const double angle = i * kTurn / (std::numbers::phi * std::numbers::phi);
      points[order[i]] = {std::sqrt(i + 0.25) * std::cos(angle),
                          std::sqrt(i + 0.25) * std::sin(angle)};
    });
    return points;
  };
  return draw_apart(g, group, 0.5, sunflower, ctx);
}

}  // namespace tiekit
