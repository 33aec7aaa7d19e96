// Groups are discs, set in rings around the largest.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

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
Buffer<Point> centres_in_rings(std::span<const double> radius) {
  const double gap = 0.6 + 0.007 * radius[0];
  Buffer<Point> centre(radius.size(), {0, 0});
  // A centre piece only makes sense if it stands out; equals share the first ring.
  const bool has_centre = radius.size() == 1 || radius.size() > 6 || radius[0] > 1.5 * radius[1];
  double inner = has_centre ? radius[0] + gap : 0;
  for (std::size_t first = has_centre ? 1 : 0, last = first; first < radius.size(); first = last) {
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

Csr subgraph_of(const Csr& g, std::span<const NodeId> nodes, std::span<const NodeId> group,
                std::span<const NodeId> place) {
  Buffer<EdgeId> offsets{0};
  Buffer<NodeId> targets;
  Buffer<double> values;
  for (const NodeId u : nodes) {
    for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
      if (group[g.target(arc)] != group[u]) continue;
      targets.push_back(place[g.target(arc)]);
      if (g.weighted()) values.push_back(g.value(arc));
    }
    offsets.push_back(std::ssize(targets));
  }
  return {std::move(offsets), std::move(targets), std::move(values), false};
}

}  // namespace

Buffer<double> draw_apart(const Csr& g, std::span<const NodeId> group, double growth,
                          const DrawGroup& draw, Context& ctx) {
  const NodeId n = g.num_nodes();
  if (n == 0) return {};
  const NodeId count = std::ranges::max(group) + 1;
  Buffer<NodeId> size(count, 0);
  Buffer<NodeId> place(n);
  for (NodeId v = 0; v < n; ++v) place[v] = size[group[v]]++;
  Buffer<NodeId> start(count);
  std::exclusive_scan(size.begin(), size.end(), start.begin(), 0);
  Buffer<NodeId> members(n);
  for (NodeId v = 0; v < n; ++v) members[start[group[v]] + place[v]] = v;

  Buffer<NodeId> by_size(count);
  std::iota(by_size.begin(), by_size.end(), 0);
  std::ranges::sort(by_size, {}, [&](NodeId c) { return std::pair(-size[c], c); });
  Buffer<double> radius(count);
  for (NodeId i = 0; i < count; ++i)
    radius[i] = radius_for(size[by_size[i]], size[by_size[0]], growth);
  const Buffer<Point> centre = centres_in_rings(radius);

  Buffer<Point> points(n);
  const auto draw_group = [&](std::int64_t i) {
    const auto nodes = std::span(members).subspan(start[by_size[i]], size[by_size[i]]);
    Buffer<Point> own = nodes.size() > 2 ? draw(subgraph_of(g, nodes, group, place), nodes)
                                         : Buffer<Point>{{0, 0}, {nodes.size() - 1.0, 0}};
    fit_in_disc(own, centre[i], radius[i]);
    for (std::size_t j = 0; j < nodes.size(); ++j) points[nodes[j]] = own[j];
  };
  // A large group keeps the threads busy by itself.
  NodeId large = 0;
  while (large < count && size[by_size[large]] > 2048) draw_group(large++);
  parallel_ranges(ctx, count - large, 16, [&](NodeId begin, NodeId end, int /*worker*/) {
    for (NodeId i = begin; i < end; ++i) draw_group(large + i);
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
  const auto sunflower = [](const Csr& part, std::span<const NodeId> /*nodes*/) {
    Buffer<NodeId> order(part.num_nodes());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](NodeId v) { return std::pair(-part.degree(v), v); });
    Buffer<Point> points(order.size());
    for (NodeId i = 0; i < part.num_nodes(); ++i) {
      const double angle = i * kTurn / (std::numbers::phi * std::numbers::phi);
      points[order[i]] = {std::sqrt(i + 0.25) * std::cos(angle),
                          std::sqrt(i + 0.25) * std::sin(angle)};
    }
    return points;
  };
  return draw_apart(g, group, 0.5, sunflower, ctx);
}

}  // namespace tiekit
