// The observation model of Sarkar and Moore (SIGKDD Explorations 7(2), 2005). Beyond its radius a
// pair has a constant chance, so a k-d tree finds all that matter. O(n log n + m + close pairs).
#include <array>
#include <cmath>
#include <numeric>

#include "models/latent_space.hpp"

namespace tiekit {
namespace {

// The chances of a tie and of none, and the slope of the first in the distance.
struct Chance {
  double tie, none, slope;
};

Chance chance_at(double distance, double radius, double noise) {
  if (distance >= radius) return {noise, 1 - noise, 0};
  const double share = distance / radius;
  const double root = 1 - share * share;
  const double kernel = root * root;
  const double power = std::exp(distance - radius);
  const double logistic = 1 / (1 + power);
  const double miss = power * logistic;
  return {kernel * logistic + noise * (1 - kernel),
          std::max(kernel * miss + (1 - noise) * (1 - kernel), 1e-300),
          -4 * root * share / radius * (logistic - noise) - kernel * logistic * miss};
}

// Each run of `order_` is split at its middle, along the axes in turn.
class KdTree {
 public:
  KdTree(std::span<const double> positions, std::size_t dimension)
      : positions_(positions), dimension_(dimension), order_(positions.size() / dimension) {
    std::iota(order_.begin(), order_.end(), 0);
    for (std::vector<Cell> open{root()}; !open.empty();) {
      const Cell cell = open.back();
      open.pop_back();
      if (cell.is_leaf()) continue;
      const auto begin = order_.begin();
      // A total order, so that the halves do not depend on the standard library.
      std::nth_element(begin + cell.first, begin + cell.middle(), begin + cell.last,
                       [&](NodeId u, NodeId v) {
                         return std::pair(at(u, cell.axis), u) < std::pair(at(v, cell.axis), v);
                       });
      open.insert(open.end(), {below(cell), above(cell)});
    }
  }

  double at(NodeId v, std::size_t axis) const { return positions_[v * dimension_ + axis]; }

  // Visits every node within `radius` of u, and some beyond.
  template <class Visit>
  void for_each_near(NodeId u, double radius, Visit visit) const {
    std::array<Cell, 64> open{root()};
    for (std::size_t size = 1; size > 0;) {
      const Cell cell = open[--size];
      if (cell.is_leaf()) {
        for (NodeId i = cell.first; i < cell.last; ++i) visit(order_[i]);
        continue;
      }
      visit(order_[cell.middle()]);
      const double gap = at(u, cell.axis) - at(order_[cell.middle()], cell.axis);
      if (gap < radius) open[size++] = below(cell);
      if (gap > -radius) open[size++] = above(cell);
    }
  }

 private:
  struct Cell {
    NodeId first, last;
    std::size_t axis;
    bool is_leaf() const { return last - first <= 8; }
    NodeId middle() const { return std::midpoint(first, last); }
  };
  Cell root() const { return {0, static_cast<NodeId>(order_.size()), 0}; }
  Cell below(Cell cell) const { return {cell.first, cell.middle(), (cell.axis + 1) % dimension_}; }
  Cell above(Cell cell) const { return {cell.middle() + 1, cell.last, below(cell).axis}; }

  std::span<const double> positions_;
  std::size_t dimension_;
  std::vector<NodeId> order_;
};

}  // namespace

std::tuple<double, Buffer<double>> radius_likelihood(const Csr& g, int dimension,
                                                     std::span<const double> positions,
                                                     std::span<const double> radii, double noise,
                                                     Context& ctx) {
  const NodeId n = g.num_nodes();
  const std::size_t axes = dimension;
  const KdTree tree(positions, axes);
  const std::int64_t tasks = std::clamp(n / 64, 1, 16);
  std::vector<std::vector<double>> parts(tasks, std::vector<double>(positions.size()));
  const double log_tie = std::log(noise);
  const double log_none = std::log1p(-noise);
  const double gain = parallel_sum(ctx, tasks, [&](std::int64_t task) {
    std::vector<NodeId> tied_to(n, kNoNode);
    double sum = 0;
    for (auto u = static_cast<NodeId>(task); u < n; u += tasks) {
      ctx.checkpoint();
      for (const NodeId v : g.neighbors(u)) tied_to[v] = u;
      tree.for_each_near(u, radii[u], [&](NodeId v) {
        // A pair belongs to the end whose radius it has.
        if (std::pair(radii[v], v) >= std::pair(radii[u], u)) return;
        const auto gap = [&](std::size_t d) { return tree.at(u, d) - tree.at(v, d); };
        double square = 1e-24;
        for (std::size_t d = 0; d < axes; ++d) square += gap(d) * gap(d);
        if (square >= radii[u] * radii[u]) return;
        const double distance = std::sqrt(square);
        const Chance chance = chance_at(distance, radii[u], noise);
        const bool tied = tied_to[v] == u;
        sum += tied ? std::log(chance.tie) - log_tie : std::log(chance.none) - log_none;
        const double push = chance.slope / ((tied ? chance.tie : -chance.none) * distance);
        for (std::size_t d = 0; d < axes; ++d) {
          parts[task][u * axes + d] += push * gap(d);
          parts[task][v * axes + d] -= push * gap(d);
        }
      });
    }
    return sum;
  });
  Buffer<double> gradient(positions.size(), 0.0);
  for (const auto& part : parts) {
    for (std::size_t i = 0; i < part.size(); ++i) gradient[i] += part[i];
  }
  const double ties = static_cast<double>(g.num_arcs()) / 2;
  return {gain + ties * log_tie + (n * (n - 1.0) / 2 - ties) * log_none, std::move(gradient)};
}

Buffer<double> radius_probabilities(std::span<const double> distances,
                                    std::span<const double> radii, double noise, Context& ctx) {
  Buffer<double> chances(distances.size());
  parallel_for(ctx, chances.size(),
               [&](std::size_t i) { chances[i] = chance_at(distances[i], radii[i], noise).tie; });
  return chances;
}

}  // namespace tiekit
