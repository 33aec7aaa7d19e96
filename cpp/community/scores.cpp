#include "community/scores.hpp"

#include <array>

#include "community/grouping.hpp"
#include "community/local_ids.hpp"
#include "community/volumes.hpp"

namespace tiekit::community {
namespace {

enum Ratio { kConductance, kExpansion, kNormalizedCut, kRatioCut, kCutRatio };

double ratio(double above, double below) { return below > 0 ? above / below : kNaN; }

// A set against the whole graph.
struct Cut {
  double weight;
  double volume;
  double size;
  double total_volume;
  double total_size;

  double score(int kind, bool one_sided) const {
    // What rounding leaves of the total is no volume.
    const double rest = total_volume - volume > 1e-13 * total_volume ? total_volume - volume : 0;
    const double others = total_size - size;
    switch (kind) {
      case kConductance:
        return ratio(weight, one_sided ? volume : std::min(volume, rest));
      case kExpansion:
        return ratio(weight, one_sided ? size : std::min(size, others));
      case kNormalizedCut:
        return ratio(weight, volume) + ratio(weight, rest);
      case kRatioCut:
        return ratio(weight, size) + ratio(weight, others);
      default:
        return ratio(weight, size * others);
    }
  }
};

struct MemberSums {
  double size = 0;
  double volume = 0;
  double leaving = 0;
  double entering = 0;  // Only in a directed graph.
  EdgeId arcs_inside = 0;
  double largest_share = 0;
  double shares = 0;
  double mostly_outside = 0;

  MemberSums& operator+=(const MemberSums& other) {
    size += other.size;
    volume += other.volume;
    leaving += other.leaving;
    entering += other.entering;
    arcs_inside += other.arcs_inside;
    largest_share = std::max(largest_share, other.largest_share);
    shares += other.shares;
    mostly_outside += other.mostly_outside;
    return *this;
  }
};

class Scorer {
 public:
  using Scores = std::array<double, 13>;

  Scorer(const Csr& g, std::span<const double> strengths, double total, Context& ctx)
      : g_(g), incoming_(g.transposed(ctx)), volumes_(g, strengths), total_(total), ctx_(ctx) {}

  template <class IsMember>
  Scores score(std::span<const NodeId> nodes, IsMember is_member, bool one_sided) const {
    constexpr std::int64_t kNodesATask = 2048;
    const auto part = [&](std::int64_t task) {
      MemberSums sums;
      const std::int64_t end = std::min<std::int64_t>(std::ssize(nodes), (task + 1) * kNodesATask);
      for (std::int64_t i = task * kNodesATask; i < end; ++i) sums += member(nodes[i], is_member);
      return sums;
    };
    const std::int64_t tasks = ceil_div(std::ssize(nodes), kNodesATask);
    return scores(tasks == 1 ? part(0) : parallel_sum(ctx_, tasks, part), one_sided);
  }

 private:
  // The weight of v's arcs to other nodes than members, and how many of its arcs reach other
  // members.
  template <class IsMember>
  static std::pair<double, EdgeId> split(const Csr& rows, NodeId v, IsMember is_member) {
    double outside = 0;
    EdgeId inside = 0;
    for (EdgeId arc = rows.begin(v); arc < rows.end(v); ++arc) {
      const bool within = is_member(rows.target(arc));
      outside += rows.value(arc) * !within;
      inside += within & (rows.target(arc) != v);
    }
    return {outside, inside};
  }

  template <class IsMember>
  MemberSums member(NodeId v, IsMember is_member) const {
    const auto [leaving, inside] = split(g_, v, is_member);
    const double entering = g_.directed() ? split(incoming_, v, is_member).first : 0;
    const double share = volumes_[v] > 0 ? leaving / volumes_[v] : 0;
    return {1, volumes_[v], leaving, entering, inside, share, share, share > 0.5 ? 1.0 : 0.0};
  }

  Scores scores(const MemberSums& sums, bool one_sided) const {
    const Cut cut{sums.leaving + sums.entering, sums.volume, sums.size, total_,
                  static_cast<double>(g_.num_nodes())};
    const double inside = std::max(sums.volume - sums.leaving, 0.0);
    const double pairs = sums.size * (sums.size - 1);
    return {g_.directed() ? inside : inside / 2,
            cut.weight,
            sums.volume,
            ratio(static_cast<double>(sums.arcs_inside), pairs),
            ratio(inside, pairs),
            cut.score(kConductance, one_sided),
            cut.score(kExpansion, one_sided),
            cut.score(kNormalizedCut, one_sided),
            cut.score(kRatioCut, one_sided),
            cut.score(kCutRatio, one_sided),
            sums.size > 0 ? sums.largest_share : kNaN,
            ratio(sums.shares, sums.size),
            ratio(sums.mostly_outside, sums.size)};
  }

  const Csr& g_;
  const Csr& incoming_;
  Volumes volumes_;
  double total_;
  Context& ctx_;
};

}  // namespace

Buffer<double> score_set(const Csr& g, std::span<const double> strengths, double total,
                         std::span<const NodeId> nodes, bool one_sided, Context& ctx) {
  NodeSet in_set(g.num_nodes(), nodes.size());
  for (const NodeId v : nodes) in_set.add(v);
  const auto is_member = [&](NodeId v) { return in_set.contains(v); };
  const Scorer::Scores scores = Scorer(g, strengths, total, ctx).score(nodes, is_member, one_sided);
  return {scores.begin(), scores.end()};
}

Buffer<double> score_groups(const Csr& g, std::span<const double> strengths, double total,
                            std::span<const NodeId> group_of, Context& ctx) {
  constexpr std::int64_t kWidth = std::tuple_size_v<Scorer::Scores>;
  const Grouping groups(group_of, ctx);
  const Scorer scorer(g, strengths, total, ctx);
  Buffer<double> table(groups.count() * kWidth);
  parallel_ranges(ctx, groups.count(), groups.grain(g), [&](NodeId group, NodeId end, int) {
    for (; group < end; ++group) {
      const auto is_member = [&](NodeId v) { return group_of[v] == group; };
      std::ranges::copy(scorer.score(groups.nodes(group), is_member, false),
                        &table[group * kWidth]);
    }
  });
  return table;
}

std::tuple<NodeId, double> best_prefix(const Csr& g, std::span<const double> strengths,
                                       double total, std::span<const NodeId> order, int score,
                                       NodeId least, Context& ctx) {
  const Csr& incoming = g.transposed(ctx);
  const Volumes volumes(g, strengths);
  NodeSet taken(g.num_nodes(), order.size());
  Cut cut{0, 0, 0, total, static_cast<double>(g.num_nodes())};
  EdgeId crossing = 0;  // So that a cut without edges is exactly zero.
  const auto take = [&](const Csr& rows, NodeId v) {
    for (EdgeId arc = rows.begin(v); arc < rows.end(v); ++arc) {
      const int sign = (rows.target(arc) != v) - 2 * taken.contains(rows.target(arc));
      cut.weight += sign * rows.value(arc);
      crossing += sign;
    }
  };
  NodeId best = least;
  double lowest = kInfinity;
  for (NodeId size = 1; size <= std::ssize(order); ++size) {
    if (size % 256 == 0) ctx.checkpoint();
    const NodeId v = order[size - 1];
    take(g, v);
    if (g.directed()) take(incoming, v);
    taken.add(v);
    cut.weight = crossing == 0 ? 0 : std::max(cut.weight, 0.0);
    cut.volume += volumes[v];
    cut.size = size;
    if (const double now = cut.score(score, false); size >= least && now < lowest) {
      best = size;
      lowest = now;
    }
  }
  return {best, lowest};
}

Buffer<double> inner_strengths(const Csr& g, std::span<const NodeId> group_of, Context& ctx) {
  Buffer<double> inner(g.num_nodes());
  parallel_nodes(ctx, g, [&](NodeId u, int /*worker*/) {
    double sum = 0;
    for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
      const NodeId v = g.target(arc);
      sum += g.value(arc) * ((group_of[v] == group_of[u]) + (v == u));
    }
    inner[u] = sum;
  });
  return inner;
}

Buffer<NodeId> leading_members(std::span<const NodeId> group_of, std::span<const double> rank,
                               NodeId most, Context& ctx) {
  const Grouping groups(group_of, ctx);
  Buffer<NodeId> leaders;
  for (NodeId group = 0; group < groups.count(); ++group) {
    ctx.checkpoint();
    const NodeId count = std::min(most, groups.size(group));
    leaders.resize(leaders.size() + count);
    std::ranges::partial_sort_copy(
        groups.nodes(group), std::span(leaders).last(count),
        [&](NodeId a, NodeId b) { return std::pair(rank[b], a) < std::pair(rank[a], b); });
  }
  return leaders;
}

}  // namespace tiekit::community
