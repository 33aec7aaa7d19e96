#include "search/greedy.hpp"

namespace tiekit {
namespace {

template <class Distance>
void route(const Csr& g, NodeId target, Distance distance, bool must_near, std::int64_t max_hops,
           Random& random, Trail& trail, Context& ctx) {
  Pacer pacer;
  while (trail.nodes.back() != target && std::ssize(trail.nodes) <= max_hops) {
    const NodeId holder = trail.nodes.back();
    pacer.spend(g.degree(holder), ctx);
    NodeId nearest = kNoNode;
    double least = kInfinity;
    NodeId ties = 0;
    for (const NodeId v : g.neighbors(holder)) {
      if (v == target) {
        trail.nodes.push_back(target);
        return;
      }
      const double away = distance(v);
      if (away > least) continue;
      ties = away < least ? 1 : ties + 1;
      least = away;
      if (ties == 1 || random.below(ties) == 0) nearest = v;
    }
    if (nearest == kNoNode || (must_near && least >= distance(holder))) return;
    trail.nodes.push_back(nearest);
  }
}

}  // namespace

Walks greedy_routes(const Csr& g, std::span<const double> coordinates,
                    std::span<const double> periods, bool euclidean,
                    std::span<const NodePair> pairs, std::int64_t max_hops, bool keep,
                    std::uint64_t seed, std::int64_t first, Context& ctx) {
  const std::size_t axes = periods.size();
  const auto walk = [&](NodePair pair, Random& random, Trail& trail, int /*worker*/) {
    const auto distance = [&](NodeId v) {
      double sum = 0;
      for (std::size_t axis = 0; axis < axes; ++axis) {
        double gap =
            std::abs(coordinates[v * axes + axis] - coordinates[pair.target * axes + axis]);
        gap = std::min(gap, periods[axis] - gap);
        sum += euclidean ? gap * gap : gap;
      }
      return sum;
    };
    route(g, pair.target, distance, true, max_hops, random, trail, ctx);
  };
  return run_walks(pairs, keep, seed, first, ctx, walk);
}

Walks identity_routes(const Csr& g, std::span<const NodeId> groups, NodeId branching,
                      std::span<const NodePair> pairs, std::int64_t max_hops, bool keep,
                      std::uint64_t seed, Context& ctx) {
  const std::size_t hierarchies = groups.size() / g.num_nodes();
  // With whole bits for each digit of a group's number, the highest bit at which two numbers
  // differ tells where their branches meet.
  const int digit_bits = std::bit_width(static_cast<std::uint32_t>(branching - 1));
  Buffer<std::uint64_t> codes(groups.size(), 0);
  parallel_for(ctx, groups.size(), [&](std::size_t i) {
    for (NodeId rest = groups[i], shift = 0; rest > 0; rest /= branching, shift += digit_bits) {
      codes[i] |= static_cast<std::uint64_t>(rest % branching) << shift;
    }
  });
  const auto walk = [&](NodePair pair, Random& random, Trail& trail, int /*worker*/) {
    const auto distance = [&](NodeId v) {
      std::uint64_t least = ~std::uint64_t{0};
      for (std::size_t h = 0; h < hierarchies; ++h) {
        least = std::min(least, codes[v * hierarchies + h] ^ codes[pair.target * hierarchies + h]);
      }
      return static_cast<double>(ceil_div(std::bit_width(least), digit_bits));
    };
    route(g, pair.target, distance, false, max_hops, random, trail, ctx);
  };
  return run_walks(pairs, keep, seed, 0, ctx, walk);
}

}  // namespace tiekit
