#include "features/chosen_statistics.hpp"

#include <array>

#include "core/exact_sum.hpp"
#include "features/counting_search.hpp"
#include "links/siblings.hpp"

namespace tiekit {
namespace {

struct Figures {
  ExactSum shares;
  double most_share = 0;
  double least_share = kInfinity;
  std::int64_t hops = 0;
  NodeId most_hops = 0;
  NodeId least_hops = kMaxNodes;

  void add_hops(NodeId distance, NodeId sources) {
    hops += std::int64_t{distance} * sources;
    most_hops = std::max(most_hops, distance);
    least_hops = std::min(least_hops, distance);
  }

  void merge(const Figures& other) {
    shares += other.shares;
    most_share = std::max(most_share, other.most_share);
    least_share = std::min(least_share, other.least_share);
    hops += other.hops;
    most_hops = std::max(most_hops, other.most_hops);
    least_hops = std::min(least_hops, other.least_hops);
  }
};

// The farthest, or nearest, other chosen node of a source, and the runner-up's distance.
struct Extreme {
  NodeId node = kNoNode;
  NodeId hops = 0;
  NodeId next_hops = 0;

  NodeId without(NodeId v) const { return v == node ? next_hops : hops; }
};

class Worker {
 public:
  Worker(const Csr& g, std::span<const std::uint8_t> chosen, std::span<const double> caps)
      : figures(g.num_nodes()),
        g_(g),
        search_(g),
        chosen_(chosen),
        caps_(caps),
        below_(g.num_nodes()),
        through_(g.num_nodes(), 0) {}

  // Adds a source that stands for `copies` siblings, and returns its nearest and farthest.
  std::array<Extreme, 2> add_source(NodeId source, NodeId copies, Context& ctx) {
    if (copies > 1) figures[source].add_hops(2, copies - 1);
    search_.run(source, kMaxNodes, ctx);
    const auto others = search_.order().subspan(1);
    targets_.clear();
    for (const NodeId v : others) {
      if (chosen_[v] != 0) targets_.push_back(v);
    }
    const Extreme nearest = first_of(targets_.begin());
    for (auto at = others.rbegin(); at != others.rend(); ++at) add_node(*at, nearest, copies, ctx);
    return {nearest, first_of(targets_.rbegin())};
  }

  std::vector<Figures> figures;

 private:
  // Over the targets at or beyond a node, divided by its path count: the sum of its shares, and
  // bounds on the largest.
  struct Below {
    double sum = 0;
    double upper = 0;
    double lower = 0;
  };

  Extreme first_of(const auto& at) const {
    if (targets_.empty()) return {};
    return {at[0], search_.depth(at[0]), targets_.size() > 1 ? search_.depth(at[1]) : 0};
  }

  void add_node(NodeId v, const Extreme& nearest, NodeId copies, Context& ctx) {
    Below beyond;
    for (const NodeId u : search_.children(v)) {
      beyond.sum += below_[u].sum;
      beyond.upper += below_[u].upper;
      beyond.lower = std::max(beyond.lower, below_[u].lower);
    }
    const double paths = checked_share(search_.paths(v));
    const double all = 1 / paths;
    below_[v] = chosen_[v] != 0 ? Below{beyond.sum + all, all, all}
                                : Below{beyond.sum, std::min(beyond.upper, all), beyond.lower};
    Figures& mine = figures[v];
    const NodeId hops = search_.depth(v);
    const bool is_copy = copies > 1 && hops == 2 && chosen_[v] != 0 && g_.degree(v) == 1;
    mine.add_hops(hops, is_copy ? copies - 1 : copies);

    const auto targets = static_cast<double>(targets_.size() - chosen_[v]);
    if (targets == 0) return;
    const double sum = beyond.sum * paths;
    mine.shares.add(sum * copies);
    // The bounds spare almost every walk down from v. None of the shortcuts depends on the worker,
    // except by skipping values that could not count.
    constexpr double kSlack = 1 + 1e-12;
    const double upper = std::min(caps_[v], beyond.upper * paths * kSlack);
    if (upper > mine.most_share) {
      const double lower = beyond.lower * paths;
      const double most = lower * kSlack * kSlack >= upper ? lower : walk_down(v, ctx)[0];
      mine.most_share = std::max(mine.most_share, std::min(most, upper));
    }
    if (mine.least_share == 0) return;
    double least = 0;
    if (upper > 0 && hops < nearest.without(v)) {
      const bool all_alike = targets == 1 || sum * kSlack >= targets;
      least = all_alike ? sum / targets : walk_down(v, ctx)[1];
    }
    mine.least_share = std::min(mine.least_share, least);
  }

  // The largest and the smallest share of v in the paths to a target.
  std::array<double, 2> walk_down(NodeId v, Context& ctx) {
    ctx.checkpoint();
    cone_.assign(1, v);
    through_[v] = search_.paths(v);
    double most = 0;
    double least = 1;
    std::size_t found = chosen_[v];
    for (std::size_t i = 0; i < cone_.size(); ++i) {
      const NodeId w = cone_[i];
      const double paths = std::exchange(through_[w], 0);
      if (i > 0 && chosen_[w] != 0) {
        ++found;
        most = std::max(most, paths / search_.paths(w));
        least = std::min(least, paths / search_.paths(w));
      }
      for (const NodeId u : search_.children(w)) {
        if (through_[u] == 0) cone_.push_back(u);
        through_[u] += paths;
      }
    }
    return {most, found == targets_.size() ? least : 0};
  }

  const Csr& g_;
  CountingSearch search_;
  std::span<const std::uint8_t> chosen_;
  std::span<const double> caps_;
  std::vector<Below> below_;
  Buffer<double> through_;
  std::vector<NodeId> targets_;
  std::vector<NodeId> cone_;
};

// For each node, the extreme distance between two other sources of its component. Only the two ends
// of one extreme pair can have a value of their own.
template <class Beats>
Buffer<NodeId> extreme_pairs(std::span<const NodeId> component, std::span<const NodeId> sources,
                             const std::vector<Extreme>& extremes, Beats beats) {
  const auto improves = [&](NodeId hops, NodeId best) {
    return hops > 0 && (best == 0 || beats(hops, best));
  };
  Buffer<NodeId> holder(component.size(), 0);
  Buffer<NodeId> best(component.size(), 0);
  for (NodeId i = 0; i < std::ssize(sources); ++i) {
    const NodeId c = component[sources[i]];
    if (!improves(extremes[i].hops, best[c])) continue;
    best[c] = extremes[i].hops;
    holder[c] = i;
  }
  Buffer<NodeId> result(component.size());
  for (std::size_t v = 0; v < result.size(); ++v) result[v] = best[component[v]];
  for (const bool clearing : {true, false}) {
    for (std::size_t i = 0; i < sources.size(); ++i) {
      const NodeId c = component[sources[i]];
      if (best[c] == 0) continue;
      for (const NodeId end : {sources[holder[c]], extremes[holder[c]].node}) {
        const NodeId hops = clearing || end == sources[i] ? 0 : extremes[i].without(end);
        if (clearing || improves(hops, result[end])) result[end] = hops;
      }
    }
  }
  return result;
}

}  // namespace

Buffer<double> chosen_statistics(const Csr& g, std::span<const NodeId> component,
                                 std::span<const std::uint8_t> chosen, std::span<const double> caps,
                                 Context& ctx) {
  std::vector<NodeId> sources;
  for (NodeId v = 0; v < g.num_nodes(); ++v) {
    if (chosen[v] != 0 && g.degree(v) > 0) sources.push_back(v);
  }
  const Buffer<NodeId> stand_in = first_siblings(g, sources, ctx);
  Buffer<NodeId> copies(sources.size(), 0);
  for (const NodeId i : stand_in) ++copies[i];
  std::vector<Extreme> nearest(sources.size());
  std::vector<Extreme> farthest(sources.size());
  PerWorker<Worker> workers(ctx);
  ctx.expect(std::ssize(sources));
  parallel_ranges(ctx, sources.size(), 16, [&](std::size_t begin, std::size_t end, int worker) {
    for (std::size_t i = begin; i < end; ++i) {
      ctx.advance();
      if (copies[i] == 0) continue;
      const auto found =
          workers.get(worker, g, chosen, caps).add_source(sources[i], copies[i], ctx);
      nearest[i] = found[0];
      farthest[i] = found[1];
    }
  });
  for (std::size_t i = 0; i < sources.size(); ++i) {
    for (std::vector<Extreme>* extremes : {&nearest, &farthest}) {
      Extreme& own = (*extremes)[i];
      own = (*extremes)[stand_in[i]];
      if (own.node == sources[i]) own.node = sources[stand_in[i]];
    }
  }
  const Buffer<NodeId> widest = extreme_pairs(component, sources, farthest, std::greater{});
  const Buffer<NodeId> closest = extreme_pairs(component, sources, nearest, std::less{});
  Buffer<double> table(8 * component.size());
  parallel_for(ctx, component.size(), [&](std::size_t v) {
    Figures all;
    workers.for_each([&](const Worker& worker) { all.merge(worker.figures[v]); });
    const auto real = [](std::int64_t value) { return static_cast<double>(value); };
    const std::array row{real(all.hops),
                         real(all.most_hops),
                         real(std::min(all.least_hops, all.most_hops)),
                         real(widest[v]),
                         real(closest[v]),
                         all.shares.value() / 2,
                         all.most_share,
                         all.least_share == kInfinity ? 0 : all.least_share};
    std::ranges::copy(row, &table[8 * v]);
  });
  return table;
}

}  // namespace tiekit
