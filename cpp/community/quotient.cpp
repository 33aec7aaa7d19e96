#include "community/quotient.hpp"

#include "community/grouping.hpp"
#include "community/ties.hpp"

namespace tiekit::community {

namespace {

template <class W>
GroupTies summed_ties(const Csr& g, std::span<const NodeId> group_of, bool loops, bool looped,
                      const W* values, Context& ctx) {
  using Tie = std::pair<NodePair, double>;
  const Grouping groups(group_of, ctx);
  const Ties<W> outgoing(g.num_nodes(), g.num_arcs(),
                         {g.offsets().data(), g.offsets().data() + 1, g.targets().data(), values});
  const std::int64_t grain = groups.grain(g);
  std::vector<std::vector<Tie>> found(ceil_div(groups.count(), grain));
  PerWorker<Tally<W>> tallies(ctx);
  parallel_ranges(ctx, groups.count(), grain, [&](NodeId group, NodeId end, int worker) {
    Tally<W>& tally = tallies.get(worker, groups.count());
    std::vector<Tie> ties;
    const std::int64_t task = group / grain;
    for (; group < end; ++group) {
      double inside = 0;
      for (const NodeId v : groups.nodes(group)) {
        if (g.degree(v) == 0) continue;
        if (v % 64 == 0) ctx.checkpoint();
        tally.add(outgoing, v, [&](NodeId u) { return group_of[u]; });
        const EdgeId loop = loops && looped ? g.find_arc(v, v) : kNoArc;
        if (loop != kNoArc) inside += g.value(loop);
      }
      inside += static_cast<double>(tally.take(group)) / (g.directed() ? 1 : 2);
      const auto first = std::ssize(ties);
      if (loops && inside > 0) ties.push_back({{group, group}, inside});
      tally.drain([&](NodeId other, double weight) {
        if (g.directed() ? other != group : other > group) ties.push_back({{group, other}, weight});
      });
      std::ranges::sort(ties.begin() + first, ties.end(), {},
                        [](const Tie& tie) { return tie.first.target; });
    }
    found[task] = std::move(ties);
  });
  Buffer<NodePair> pairs;
  Buffer<double> weights;
  for (const std::vector<Tie>& ties : found) {
    ctx.checkpoint();
    for (const auto& [ends, weight] : ties) {
      pairs.push_back(ends);
      weights.push_back(weight);
    }
  }
  Buffer<std::int64_t> sizes(groups.count());
  for (NodeId group = 0; group < groups.count(); ++group) sizes[group] = groups.size(group);
  return {std::move(pairs), std::move(weights), std::move(sizes)};
}

}  // namespace

GroupTies group_ties(const Csr& g, std::span<const NodeId> group_of, bool loops, bool looped,
                     Context& ctx) {
  return g.weighted() ? summed_ties(g, group_of, loops, looped, g.values().data(), ctx)
                      : summed_ties<EdgeId>(g, group_of, loops, looped, nullptr, ctx);
}

}  // namespace tiekit::community
