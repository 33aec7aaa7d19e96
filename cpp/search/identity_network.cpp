#include "search/identity_network.hpp"

#include <numeric>
#include <span>

#include "core/random.hpp"
#include "core/trials.hpp"
#include "generate/pair_table.hpp"

namespace tiekit {

std::tuple<Buffer<NodePair>, Buffer<NodeId>> identity_network(NodeId group_size, NodeId branching,
                                                              int levels, int hierarchies,
                                                              double homophily, EdgeId num_edges,
                                                              std::uint64_t seed, Context& ctx) {
  // A branch at level x holds widths[x] seats in a row; a lone node is a branch at level 0.
  std::vector<NodeId> widths{1, group_size};
  while (std::ssize(widths) <= levels) widths.push_back(widths.back() * branching);
  const std::size_t n = widths.back();
  std::vector<double> chances(levels);
  const int likeliest = homophily > 0 ? 0 : levels - 1;
  for (int x = 0; x < levels; ++x) chances[x] = std::exp(-homophily * (x - likeliest));
  std::partial_sum(chances.begin(), chances.end(), chances.begin());

  Random random(seed, std::uint64_t{1} << 63);  // Neither a walk's stream nor a pair's.
  Buffer<NodeId> seated(n * hierarchies);
  Buffer<NodeId> groups(n * hierarchies);
  for (int h = 0; h < hierarchies; ++h) {
    ctx.checkpoint();
    const std::span<NodeId> seats = std::span(seated).subspan(h * n, n);
    std::iota(seats.begin(), seats.end(), 0);
    random.shuffle(seats, ctx);
    for (NodeId seat = 0; seat < std::ssize(seats); ++seat) {
      groups[static_cast<std::size_t>(seats[seat]) * hierarchies + h] = seat / group_size;
    }
  }

  Buffer<NodePair> edges;
  edges.reserve(num_edges);
  PairSet known(false, num_edges, ctx);
  Pacer pacer;
  ctx.expect(num_edges);
  for (EdgeId draws = 0; std::ssize(edges) < num_edges; ++draws) {
    if (draws > 100 * num_edges + 100'000) {
      throw std::invalid_argument(
          "too few ties are likely enough to reach mean_degree; lower it or bring homophily "
          "nearer to 0");
    }
    pacer.spend(16, ctx);
    const NodeId* const seats = &seated[random.below(hierarchies) * n];
    const double draw = random.uniform() * chances.back();
    const auto x = std::upper_bound(chances.begin(), chances.end() - 1, draw) - chances.begin();
    const NodeId inner = widths[x];
    const NodeId outer = widths[x + 1];
    const NodeId seat = random.below(widths.back());
    NodeId other = seat / outer * outer + random.below(outer - inner);
    if (other >= seat / inner * inner) other += inner;
    if (!known.insert({seats[seat], seats[other]})) continue;
    edges.push_back({seats[seat], seats[other]});
    ctx.advance();
  }
  return {std::move(edges), std::move(groups)};
}

}  // namespace tiekit
