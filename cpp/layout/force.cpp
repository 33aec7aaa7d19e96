// A multilevel layout (Walshaw 2003) with Noack's energy (JGAA 11(2), 2007): nodes repel by degree,
// and an edge pulls with the square root of its length, weakly enough for communities to part.
// All nodes move at once, each by a damped Newton step, so threads cannot change the result.
#include <algorithm>
#include <cmath>
#include <tuple>

#include "community/quotient.hpp"
#include "community/singletons.hpp"
#include "core/build.hpp"
#include "core/groups.hpp"
#include "core/random.hpp"
#include "core/union_find.hpp"
#include "layout/repulsion.hpp"
#include "traversal/components.hpp"

namespace tiekit {
namespace {

struct Level {
  Csr graph;
  Buffer<double> mass;
  Buffer<NodeId> community;
  Buffer<NodeId> coarser;  // Each node's node on the next level.
};

// Each node joins the neighbour to which it is most tied for their mass: in its community, while
// any community still has two nodes. Nodes already joined to others are taken last.
Level coarsen(Level& fine, Random& random, Context& ctx) {
  const Csr& g = fine.graph;
  const NodeId n = g.num_nodes();
  Buffer<NodeId> order = community::singletons(n);
  random.shuffle(order, ctx);
  UnionFind joined(n);
  for (const bool inside : {true, false}) {
    NodeId joins = 0;
    for (const NodeId u : order) {
      if (u % 1024 == 0) ctx.checkpoint();
      if (joined.size(u) > 1) continue;
      NodeId best = kNoNode;
      double best_tie = -1;
      for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
        const NodeId v = g.target(arc);
        if (inside && fine.community[u] != fine.community[v]) continue;
        const double tie = g.value(arc) / (fine.mass[v] * joined.size(v) * joined.size(v));
        if (tie > best_tie) std::tie(best, best_tie) = std::pair(v, tie);
      }
      if (best != kNoNode) joins += joined.unite(u, best);
    }
    if (joins > 0) break;
  }
  fine.coarser.resize(n);
  for (NodeId v = 0; v < n; ++v) fine.coarser[v] = joined.find(v);
  const NodeId count = renumber_groups(fine.coarser);
  Level coarse{{}, Buffer<double>(count, 0), Buffer<NodeId>(count), {}};
  for (NodeId u = 0; u < n; ++u) {
    coarse.mass[fine.coarser[u]] += fine.mass[u];
    coarse.community[fine.coarser[u]] = fine.community[u];
  }
  const auto [pairs, ties, sizes] = community::group_ties(g, fine.coarser, false, false, ctx);
  coarse.graph = build_csr(count, pairs, ties, false, Combine::kSum, ctx);
  return coarse;
}

// Centres the drawing, and scales it to a mean squared radius of 1.
void standardize(std::span<Point> points, std::span<const double> mass) {
  Point centre{};
  double squares = 0;
  for (std::size_t v = 0; v < points.size(); ++v) {
    centre = {centre.x + mass[v] * points[v].x, centre.y + mass[v] * points[v].y};
  }
  for (std::size_t v = 0; v < points.size(); ++v) {
    points[v] = {points[v].x - centre.x, points[v].y - centre.y};
    squares += mass[v] * (points[v].x * points[v].x + points[v].y * points[v].y);
  }
  const double scale = 1 / std::sqrt(squares);
  for (Point& p : points) p = {p.x * scale, p.y * scale};
}

// `ties` is the total strength of the finest level's arcs.
void relax(const Level& level, double ties, Buffer<Point>& points, Context& ctx) {
  constexpr double kMomentum = 0.7;
  const Csr& g = level.graph;
  const NodeId n = g.num_nodes();
  const double size = n + static_cast<double>(g.num_arcs()) / 8;
  const int rounds = std::clamp(static_cast<int>(4500 / std::sqrt(size)), 30, n < 16 ? 60 : 150);
  Repulsion repulsion(level.mass);
  Buffer<Repulsion::Field> pull(n);
  Buffer<Point> speed(n, {0, 0});
  for (int round = 0; round < rounds; ++round) {
    standardize(points, level.mass);
    if (round % 3 == 0) repulsion.regroup(points, ctx);
    const auto push = repulsion.measure(points, ctx);
    const auto gather = [&](NodeId u) {
      Repulsion::Field sum{};
      double own_work = 0;
      for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
        const double dx = points[g.target(arc)].x - points[u].x;
        const double dy = points[g.target(arc)].y - points[u].y;
        const auto squared = static_cast<float>(dx * dx + dy * dy + 1e-12);
        const double spring = g.value(arc) / std::sqrt(std::sqrt(squared));
        sum = {sum.x + spring * dx, sum.y + spring * dy, sum.stiffness + spring};
        own_work += spring * squared;
      }
      pull[u] = sum;
      return own_work;
    };
    const double work = sum_over_nodes(ctx, g, gather, kGrain / 4);
    // Short edges mean tight knots, loosely tied. Gravity gathers those in, to fill the disc.
    const double gravity = std::max(0.15, 0.48 - 0.8 * work / ties);
    // The repulsion that would hold the drawing at its present size against these pulls.
    const double strength = work / (1 - 2 * gravity);
    const double cooling = std::min(1.0, 3.0 * (rounds - round) / rounds);
    parallel_for(ctx, n, [&](NodeId v) {
      const double weight = strength * level.mass[v];
      const double step = 0.8 / (pull[v].stiffness + weight * (push[v].stiffness / 2 + gravity));
      Point& p = points[v];
      speed[v] = {
          kMomentum * speed[v].x + step * (pull[v].x + weight * (push[v].x - gravity * p.x)),
          kMomentum * speed[v].y + step * (pull[v].y + weight * (push[v].y - gravity * p.y))};
      p = {p.x + cooling * speed[v].x, p.y + cooling * speed[v].y};
    });
  }
}

// The energy lets a clique shrink to a blot. Where single nodes can be made out, part them.
void part_crowds(const Csr& g, std::span<Point> points, Context& ctx) {
  constexpr std::size_t kMostNodes = 3000;
  constexpr int kRounds = 16;
  if (points.size() > kMostNodes) return;
  double reach = 0;
  for (const Point& p : points) reach = std::max(reach, std::hypot(p.x, p.y));
  double lengths = 0;
  for (NodeId u = 0; u < g.num_nodes(); ++u) {
    for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
      const Point& far = points[g.target(arc)];
      lengths += std::hypot(far.x - points[u].x, far.y - points[u].y);
    }
  }
  // More room than an edge is long would crumple a chain.
  const double room = std::min(0.7 * reach / std::sqrt(g.num_nodes()),
                               0.6 * lengths / static_cast<double>(g.num_arcs()));
  Buffer<std::pair<double, std::size_t>> by_x(points.size());
  for (std::size_t v = 0; v < points.size(); ++v) by_x[v].second = v;
  bool crowded = true;
  for (int round = 0; round < kRounds && crowded; ++round) {
    ctx.checkpoint();
    for (auto& [x, v] : by_x) x = points[v].x;
    std::ranges::sort(by_x);
    crowded = false;
    for (auto left = by_x.begin(); left != by_x.end(); ++left) {
      Point& p = points[left->second];
      for (auto right = left + 1; right != by_x.end() && right->first < left->first + room;
           ++right) {
        Point& q = points[right->second];
        const Point apart{q.x - p.x + 1e-9, q.y - p.y};
        const double squared = apart.x * apart.x + apart.y * apart.y;
        if (squared > 0.9 * room * room || squared == 0) continue;
        const double push = 0.6 * (room / std::sqrt(squared) - 1);
        p = {p.x - push * apart.x, p.y - push * apart.y};
        q = {q.x + push * apart.x, q.y + push * apart.y};
        crowded = true;
      }
    }
  }
}

Buffer<Point> draw_component(const Csr& g, Buffer<NodeId> community, Random random, Context& ctx) {
  std::vector<Level> levels(1);
  levels[0] = {g, Buffer<double>(g.num_nodes()), std::move(community), {}};
  double total = 0;
  double ties = 0;
  for (NodeId v = 0; v < g.num_nodes(); ++v) ties += g.row_sum(v);
  for (NodeId v = 0; v < g.num_nodes(); ++v) total += levels[0].mass[v] = g.degree(v) + 2.0;
  for (double& mass : levels[0].mass) mass /= total;
  while (levels.back().graph.num_nodes() > 1) levels.push_back(coarsen(levels.back(), random, ctx));
  Buffer<Point> points{{0, 0}};
  for (std::size_t i = levels.size() - 1; i-- > 0;) {
    Buffer<Point> finer(levels[i].mass.size());
    for (std::size_t v = 0; v < finer.size(); ++v) {
      const NodeId above = levels[i].coarser[v];
      const double room = 0.3 * std::sqrt(levels[i + 1].mass[above]);
      finer[v] = {points[above].x + room * (random.uniform() - 0.5),
                  points[above].y + room * (random.uniform() - 0.5)};
    }
    points = std::move(finer);
    relax(levels[i], ties, points, ctx);
    ctx.advance(std::ssize(points));
  }
  part_crowds(g, points, ctx);
  return points;
}

}  // namespace

Buffer<double> force_layout(const Csr& g, std::span<const NodeId> community, std::uint64_t seed,
                            Context& ctx) {
  ctx.expect(EdgeId{2} * g.num_nodes());
  const auto draw = [&](const Csr& part, std::span<const NodeId> nodes) {
    Buffer<NodeId> own(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) own[i] = community[nodes[i]];
    return draw_component(part, std::move(own), Random(seed, nodes[0]), ctx);
  };
  return draw_apart(g, weak_components(g, ctx), kComponentGrowth, draw, ctx);
}

}  // namespace tiekit
