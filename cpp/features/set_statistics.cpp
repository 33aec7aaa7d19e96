#include "features/set_statistics.hpp"

#include <array>
#include <iterator>
#include <numeric>

#include "core/exact_sum.hpp"
#include "features/counting_search.hpp"
#include "traversal/bfs.hpp"

namespace tiekit {
namespace {

constexpr NodeId kFar = kMaxNodes / 4;

struct Member {
  NodeId node;
  NodeId to_first;
  NodeId to_second;
  double paths;
};
using Sets = std::vector<std::vector<Member>>;

template <class Sum>
struct Aggregates {
  Sum sum{};
  std::int64_t count = 0;
  double high = 0;
  double low = kInfinity;
};

struct Partial : Aggregates<double> {
  void add(double value) {
    sum += value;
    ++count;
    high = std::max(high, value);
    low = std::min(low, value);
  }
  void write(double* out) const {
    if (count == 0) {
      std::fill_n(out, 4, 0.0);
    } else {
      std::ranges::copy(std::array{sum, sum / static_cast<double>(count), high, low}, out);
    }
  }
};

// Partials merge into this in any order.
struct Total : Aggregates<ExactSum> {
  void add(const Partial& part) {
    sum.add(checked_share(part.sum));
    widen(part);
  }
  void add(const Total& part) {
    sum += part.sum;
    widen(part);
  }
  void widen(const auto& part) {
    count += part.count;
    high = std::max(high, part.high);
    low = std::min(low, part.low);
  }
  Partial value() const { return {{sum.value(), count, high, low}}; }
};

struct PairTotals {
  Total adjacent;
  Total distance;
  Total part;
};

// part(a, b, their distance, their shortest paths) is the centre's part in a pair.
template <class Part>
std::vector<PairTotals> over_pairs(const Csr& g, const Sets& sets, NodeId depth, Context& ctx,
                                   Part part) {
  // A member is paired with the later ones, so each set's last has nothing to do.
  std::vector<EdgeId> starts(g.num_nodes() + 2, 0);
  const auto each_place = [&](auto visit) {
    for (NodeId s = 0; s < std::ssize(sets); ++s) {
      ctx.checkpoint();
      for (NodeId i = 0; i + 1 < std::ssize(sets[s]); ++i) visit(sets[s][i].node, NodePair{s, i});
    }
  };
  each_place([&](NodeId v, NodePair) { ++starts[v + 2]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  Buffer<NodePair> places(starts.back());
  each_place([&](NodeId v, NodePair place) { places[starts[v + 1]++] = place; });

  PerWorker<CountingSearch> searches(ctx);
  PerWorker<std::vector<PairTotals>> totals(ctx);
  const auto from_node = [&](NodeId v, int worker) {
    if (starts[v] == starts[v + 1]) return;
    CountingSearch& search = searches.get(worker, g);
    search.run(v, depth, ctx);
    for (EdgeId at = starts[v]; at < starts[v + 1]; ++at) {
      const auto [s, i] = places[at];
      const std::vector<Member>& set = sets[s];
      if (set.size() > 1024) ctx.checkpoint();
      std::array<Partial, 3> found;
      for (std::size_t j = i + 1; j < set.size(); ++j) {
        const NodeId hops = search.depth(set[j].node);
        found[0].add(hops == 1);
        if (hops != kNoNode) found[1].add(hops);
        found[2].add(
            part(set[i], set[j], hops == kNoNode ? kFar : hops, search.paths(set[j].node)));
      }
      PairTotals& total = totals.get(worker, sets.size())[s];
      total.adjacent.add(found[0]);
      total.distance.add(found[1]);
      total.part.add(found[2]);
    }
    ctx.advance(starts[v + 1] - starts[v]);
  };
  ctx.expect(starts.back());
  parallel_nodes(ctx, g, from_node, 256);

  std::vector<PairTotals> merged(sets.size());
  totals.for_each([&](const std::vector<PairTotals>& mine) {
    for (std::size_t s = 0; s < sets.size(); ++s) {
      merged[s].adjacent.add(mine[s].adjacent);
      merged[s].distance.add(mine[s].distance);
      merged[s].part.add(mine[s].part);
    }
  });
  return merged;
}

// Adds leaves of the centre to a set. All their paths pass the centre, so they need no search.
void add_leaves(std::span<const NodeId> leaves, std::vector<Member>& set, PairTotals& totals) {
  if (leaves.empty()) return;
  Partial hops;
  for (const Member& member : set) hops.add(member.to_first + 1);
  for (const NodeId leaf : leaves) {
    if (hops.count > 0) {
      totals.adjacent.add(Partial{{0, hops.count, 0, 0}});
      totals.distance.add(hops);
      totals.part.add(Partial{{static_cast<double>(hops.count), hops.count, 1, 1}});
    }
    hops.add(2);
    set.push_back({leaf, 1, kFar, 1});
  }
}

Buffer<double> tabulate(const Csr& g, const Sets& sets, const std::vector<PairTotals>& totals,
                        Context& ctx) {
  constexpr std::size_t kColumns = 20;
  Buffer<double> table(sets.size() * kColumns);
  parallel_ranges(ctx, sets.size(), 256, [&](std::size_t begin, std::size_t end, int /*worker*/) {
    for (std::size_t s = begin; s < end; ++s) {
      Partial to_centre;
      Partial degree;
      for (const Member& member : sets[s]) {
        to_centre.add(std::min(member.to_first, member.to_second));
        degree.add(g.degree(member.node));
      }
      double* out = &table[s * kColumns];
      for (const Partial& column : {totals[s].adjacent.value(), totals[s].distance.value(),
                                    to_centre, totals[s].part.value(), degree}) {
        column.write(out);
        out += 4;
      }
    }
  });
  return table;
}

}  // namespace

Buffer<double> ball_statistics(const Csr& g, std::span<const NodeId> centres, NodeId radius,
                               std::span<const std::uint8_t> chosen, Context& ctx) {
  radius = std::min(radius, kFar);
  Sets sets(2 * centres.size());
  PerWorker<CountingSearch> searches(ctx);
  parallel_ranges(ctx, centres.size(), 64, [&](std::size_t begin, std::size_t end, int worker) {
    CountingSearch& search = searches.get(worker, g);
    for (std::size_t i = begin; i < end; ++i) {
      search.run(centres[i], radius, ctx);
      sets[2 * i].reserve(search.order().size() - 1);
      for (const NodeId v : search.order().subspan(1)) {
        if (search.depth(v) == 1 && g.degree(v) == 1) continue;
        sets[2 * i].push_back({v, search.depth(v), kFar, search.paths(v)});
        if (chosen[v] != 0) sets[2 * i + 1].push_back(sets[2 * i].back());
      }
    }
  });
  const auto share = [](const Member& a, const Member& b, NodeId hops, double paths) {
    return a.to_first + b.to_first == hops ? a.paths * b.paths / checked_share(paths) : 0.0;
  };
  std::vector<PairTotals> totals = over_pairs(g, sets, 2 * radius, ctx, share);
  parallel_ranges(ctx, centres.size(), 1024, [&](std::size_t begin, std::size_t end, int) {
    std::vector<NodeId> leaves;
    for (std::size_t i = begin; i < end; ++i) {
      leaves.clear();
      std::ranges::copy_if(g.neighbors(centres[i]), std::back_inserter(leaves),
                           [&](NodeId v) { return g.degree(v) == 1; });
      add_leaves(leaves, sets[2 * i], totals[2 * i]);
      std::erase_if(leaves, [&](NodeId v) { return chosen[v] == 0; });
      add_leaves(leaves, sets[2 * i + 1], totals[2 * i + 1]);
    }
  });
  return tabulate(g, sets, totals, ctx);
}

Buffer<double> pair_statistics(const Csr& g, std::span<const NodePair> pairs, Context& ctx) {
  Sets sets(4 * pairs.size());
  PerWorker<Bfs> firsts(ctx);
  PerWorker<Bfs> seconds(ctx);
  parallel_tasks(ctx, std::ssize(pairs), [&](std::int64_t i, int worker) {
    Bfs& first = firsts.get(worker, g, &g);
    Bfs& second = seconds.get(worker, g, &g);
    first.run(pairs[i].source, ctx);
    second.run(pairs[i].target, ctx);
    const auto hops = [](const Bfs& search, NodeId v) {
      return search.depth(v) == Bfs::kUnreached ? kFar : search.depth(v);
    };
    for (NodeId v = 0; v < g.num_nodes(); ++v) {
      const Member member{v, hops(first, v), hops(second, v), 0};
      const auto [near, far] = std::minmax(member.to_first, member.to_second);
      for (std::int64_t radius = near; 0 < radius && radius <= 2; ++radius) {
        if (far <= radius) sets[4 * i + 2 * radius - 2].push_back(member);
        sets[4 * i + 2 * radius - 1].push_back(member);
      }
    }
  });
  const auto shortcut = [](const Member& a, const Member& b, NodeId hops, double /*paths*/) {
    return std::min(a.to_first + b.to_second, a.to_second + b.to_first) < hops ? 1.0 : 0.0;
  };
  return tabulate(g, sets, over_pairs(g, sets, kMaxNodes, ctx, shortcut), ctx);
}

Buffer<double> friend_statistics(const Csr& g, std::span<const EdgeId> offsets,
                                 std::span<const NodeId> friends, Context& ctx) {
  Sets sets(offsets.size() - 1);
  for (std::size_t s = 0; s < sets.size(); ++s) {
    for (EdgeId at = offsets[s]; at < offsets[s + 1]; ++at)
      sets[s].push_back({friends[at], 1, 1, 0});
  }
  const auto totals = over_pairs(g, sets, kMaxNodes, ctx, [](auto&&...) { return 0.0; });
  const auto mean = [](double sum, double count) { return count > 0 ? sum / count : 0; };
  Buffer<double> table(5 * sets.size());
  PerWorker<Bfs> searches(ctx);
  const std::int64_t grain = 1 + kGrain / (g.num_nodes() + g.num_arcs() + 1);
  parallel_ranges(ctx, sets.size(), grain, [&](std::size_t begin, std::size_t end, int worker) {
    Bfs& search = searches.get(worker, g, &g);
    for (std::size_t s = begin; s < end; ++s) {
      search.run(friends.subspan(offsets[s], sets[s].size()), ctx);
      double hops = 0;
      for (const NodeId v : search.order()) hops += search.depth(v);
      const auto others = static_cast<double>(search.order().size() - sets[s].size());
      const auto connected = static_cast<double>(totals[s].distance.count);
      const std::array row{totals[s].adjacent.sum.value(), connected,
                           mean(totals[s].distance.sum.value(), connected), others,
                           mean(hops, others)};
      std::ranges::copy(row, &table[5 * s]);
    }
  });
  return table;
}

}  // namespace tiekit
