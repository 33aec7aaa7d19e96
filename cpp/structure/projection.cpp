#include "structure/projection.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "core/simd.hpp"

namespace tiekit {
namespace {

constexpr std::int64_t kArcsPerTask = 1 << 10;

// Calls visit(other, term) for each other member of each of v's groups.
template <class Visit>
void for_each_fellow(const Csr& joined, const Csr& rosters, std::span<const double> factor,
                     bool both_ways, NodeId v, Visit visit) {
  const NodeId* const fellows = rosters.targets().data();
  const double* const values = rosters.weighted() ? rosters.values().data() : nullptr;
  for (EdgeId own = joined.begin(v), last = joined.end(v); own < last; ++own) {
    const NodeId group = joined.target(own);
    if (factor[group] == 0) continue;
    const double scale = factor[group] * joined.value(own);
    const auto meet = [&](EdgeId arc) {
      visit(fellows[arc], values != nullptr ? scale * values[arc] : scale);
    };
    // The roster holds v, which ends this loop.
    EdgeId arc = rosters.end(group) - 1;
    for (; fellows[arc] != v; --arc) meet(arc);
    if (!both_ways) continue;
    for (const EdgeId first = rosters.begin(group); arc-- > first;) meet(arc);
  }
}

// Runs body(i, worker) for each place i in `members`.
template <class Body>
void parallel_members(Context& ctx, const Csr& joined, std::span<const NodeId> members, Body body) {
  const std::vector<NodeId> bounds = balanced_bounds(joined, kArcsPerTask);
  ctx.expect(std::ssize(members));
  parallel_tasks(ctx, std::ssize(bounds) - 1, [&](std::int64_t task, int worker) {
    const auto first = std::ranges::lower_bound(members, bounds[task]) - members.begin();
    const auto last = std::ranges::lower_bound(members, bounds[task + 1]) - members.begin();
    for (auto i = first; i < last; ++i) body(static_cast<NodeId>(i), worker);
    ctx.advance(last - first);
  });
}

// Adds up one member's pairs in a dense row, and lists them in order.
class RowLister {
 public:
  RowLister(const Csr& joined, const Csr& rosters, std::span<const NodeId> members,
            std::span<const double> factor, bool both_ways)
      : joined_(joined),
        rosters_(rosters),
        members_(members),
        factor_(factor),
        both_ways_(both_ways),
        sums_(members.empty() ? 0 : members.back() + 1, 0),
        seen_by_(sums_.size(), kNoNode),
        place_(sums_.size()),
        met_(members.size() + kFew, 0) {
    for (NodeId i = 0; i < std::ssize(members); ++i) place_[members[i]] = i;
    for (int level = 0; level < kLevels; ++level) {
      bits_[level].assign((sums_.size() >> (kShift * (level + 1))) + 1, 0);
    }
  }

  void list(NodeId i, NodePair* pairs, double* weights) {
    double* const sums = sums_.data();
    NodeId* const seen_by = seen_by_.data();
    NodeId* const met = met_.data();
    NodeId count = 0;
    for_each_fellow(joined_, rosters_, factor_, both_ways_, members_[i],
                    [&](NodeId w, double term) {
                      sums[w] += term;
                      met[count] = w;
                      count += std::exchange(seen_by[w], i) != i;
                    });
    const auto write = [&](NodeId at, NodeId w) {
      pairs[at] = {i, place_[w]};
      weights[at] = std::exchange(sums[w], 0);
    };
    const auto write_ranked = [&]<NodeId kMost>() {
      std::array<NodeId, kMost> few{};
      for (NodeId k = 0; k < kMost; ++k) few[k] = met[k] | (k < count ? 0 : kAboveAll);
      for (NodeId k = 0; k < count; ++k) {
        NodeId rank = 0;
        for (const NodeId other : few) rank += other < met[k];
        write(rank, met[k]);
      }
    };
    if (count <= kFew / 4) {
      write_ranked.operator()<kFew / 4>();
    } else if (count <= kFew) {
      write_ranked.operator()<kFew>();
    } else {
      for (NodeId k = 0; k < count; ++k) mark(met[k]);
      NodeId at = 0;
      const auto write_next = [&](NodeId w) { write(at++, w); };
      for (NodeId top = 0; top < std::ssize(bits_.back()); ++top)
        drain<kLevels - 1>(top, write_next);
    }
  }

 private:
  // So few are ranked by comparing them all; more go through a tree of bits.
  static constexpr NodeId kFew = 16;
  static constexpr NodeId kAboveAll = std::numeric_limits<NodeId>::max();
  static constexpr int kLevels = 3;
  static constexpr int kShift = 6;

  void mark(NodeId v) {
    for (auto& level : bits_) {
      level[v >> kShift] |= std::uint64_t{1} << (v & 63);
      v >>= kShift;
    }
  }

  template <int kLevel, class Visit>
  void drain(NodeId word, Visit& visit) {
    for (auto rest = std::exchange(bits_[kLevel][word], 0); rest != 0; rest &= rest - 1) {
      const NodeId below = (word << kShift) + std::countr_zero(rest);
      if constexpr (kLevel == 0) {
        visit(below);
      } else {
        drain<kLevel - 1>(below, visit);
      }
    }
  }

  const Csr& joined_;
  const Csr& rosters_;
  std::span<const NodeId> members_;
  std::span<const double> factor_;
  bool both_ways_;
  Buffer<double> sums_;
  Buffer<NodeId> seen_by_;
  Buffer<NodeId> place_;
  Buffer<NodeId> met_;
  std::array<Buffer<std::uint64_t>, kLevels> bits_;
};

// Makes one of each run of equal pairs.
void add_up_repeats(Buffer<NodePair>& pairs, Buffer<double>& terms) {
  NodePair previous{kNoNode, kNoNode};
  std::int64_t last = -1;
  for (std::size_t at = 0; at < pairs.size(); ++at) {
    const NodePair pair = pairs[at];
    const double term = std::exchange(terms[at], 0);
    last += (pair.source != previous.source) | (pair.target != previous.target);
    pairs[last] = previous = pair;
    terms[last] += term;
  }
  pairs.resize(last + 1);
  terms.resize(last + 1);
}

// Whether every arc of an undirected graph has one end among the members.
bool has_two_modes(const Csr& g, std::span<const NodeId> members, Context& ctx) {
  Buffer<std::uint8_t> is_member(g.num_nodes(), 0);
  for (const NodeId v : members) is_member[v] = 1;
  EdgeId leaving = 0;
  EdgeId inside = 0;
  // Members often come in long runs, whose arcs are then one stretch.
  for (std::size_t i = 0; i < members.size();) {
    const EdgeId first = g.begin(members[i++]);
    while (i < members.size() && members[i] == members[i - 1] + 1 && i % 1024 != 0) ++i;
    const auto targets = g.targets().subspan(first, g.end(members[i - 1]) - first);
    for (const NodeId w : targets) inside += is_member[w];
    leaving += std::ssize(targets);
    if (i % 1024 == 0) ctx.checkpoint();
  }
  return inside == 0 && 2 * leaving == g.num_arcs();
}

}  // namespace

std::tuple<Buffer<double>, NodeId, EdgeId, bool> survey_groups(const Csr& joined,
                                                               const Csr& rosters,
                                                               std::span<const NodeId> members,
                                                               NodeId max_size, Share share,
                                                               Context& ctx) {
  const NodeId n = joined.num_nodes();
  const EdgeId* const offsets = rosters.offsets().data();
  Buffer<NodeId> size(n);
  Buffer<double> factor(n);
  const auto [largest, arcs, squares] = with_simd([&]<SimdLevel>() TIEKIT_INLINE {
    for (NodeId v = 0, most = max_size, last = n; v < last; ++v) {
      const auto own = static_cast<NodeId>(offsets[v + 1] - offsets[v]);
      size[v] = own <= most ? own : 0;
    }
    if (std::ssize(members) < n) {
      for (const NodeId v : members) size[v] = 0;
    }
    NodeId most = 0;
    std::uint64_t sum = 0;
    std::uint64_t sum_of_squares = 0;
    for (NodeId v = 0; v < n; ++v) {
      most = std::max(most, size[v]);
      sum += size[v];
      sum_of_squares += EdgeId{size[v]} * size[v];
    }
    for (NodeId v = 0; v < n; ++v) factor[v] = static_cast<double>(size[v] > 0);
    return std::tuple{most, sum, sum_of_squares};
  });
  for (NodeId v = 0; v < n && share != Share::kWhole; ++v) {
    const NodeId divisor = size[v] - (share == Share::kPerFellow);
    factor[v] = divisor > 0 ? 1.0 / divisor : 0;
  }
  const bool countable = static_cast<double>(arcs) * largest < 0x1p62;
  const EdgeId pairs = countable ? static_cast<EdgeId>(squares - arcs) / 2 : EdgeId{1} << 61;
  return {std::move(factor), largest, pairs,
          !joined.directed() && has_two_modes(joined, members, ctx)};
}

Buffer<EdgeId> count_shared(const Csr& joined, const Csr& rosters, std::span<const NodeId> members,
                            std::span<const double> factor, bool both_ways, Context& ctx) {
  Buffer<EdgeId> offsets(members.size() + 1, 0);
  PerWorker<Buffer<NodeId>> scratch(ctx);
  parallel_members(ctx, joined, members, [&](NodeId i, int worker) {
    NodeId* const seen_by = scratch.get(worker, joined.num_nodes(), kNoNode).data();
    EdgeId count = 0;
    for_each_fellow(joined, rosters, factor, both_ways, members[i],
                    [&](NodeId w, double /*term*/) { count += std::exchange(seen_by[w], i) != i; });
    offsets[i + 1] = count;
  });
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  return offsets;
}

std::tuple<Buffer<NodePair>, Buffer<double>> list_shared(
    const Csr& joined, const Csr& rosters, std::span<const NodeId> members,
    std::span<const double> factor, bool both_ways, std::span<const EdgeId> offsets, Context& ctx) {
  Buffer<NodePair> pairs(offsets.back());
  Buffer<double> sums(offsets.back());
  PerWorker<RowLister> rows(ctx);
  parallel_members(ctx, joined, members, [&](NodeId i, int worker) {
    const EdgeId at = offsets[i];
    if (at == offsets[i + 1]) return;
    rows.get(worker, joined, rosters, members, factor, both_ways).list(i, &pairs[at], &sums[at]);
  });
  return {std::move(pairs), std::move(sums)};
}

// The members come in rising order, and each adds itself to the rows of its earlier fellows. So the
// rows need no sorting.
std::tuple<Buffer<NodePair>, Buffer<double>> list_few_shared(const Csr& joined, const Csr& rosters,
                                                             std::span<const NodeId> members,
                                                             std::span<const double> factor,
                                                             NodeId most, Context& ctx) {
  struct Row {
    NodeId place;
    NodeId next;
  };
  Buffer<Row> rows(joined.num_nodes());
  Buffer<NodePair> pairs(most);
  Buffer<double> terms(most);
  const NodeId* const fellows = rosters.targets().data();
  NodeId room = 0;
  for (NodeId i = 0; i < std::ssize(members); ++i) {
    if (i % kGrain == 0) ctx.checkpoint();
    const NodeId v = members[i];
    rows[v] = {i, room};
    for (EdgeId own = joined.begin(v), last = joined.end(v); own < last; ++own) {
      const NodeId group = joined.target(own);
      if (factor[group] == 0) continue;
      const double scale = factor[group] * joined.value(own);
      EdgeId arc = rosters.begin(group);
      for (; fellows[arc] != v; ++arc) {
        Row& row = rows[fellows[arc]];
        pairs[row.next] = {row.place, i};
        terms[row.next++] = scale * rosters.value(arc);
      }
      room += static_cast<NodeId>(rosters.end(group) - arc - 1);
    }
  }
  add_up_repeats(pairs, terms);
  return {std::move(pairs), std::move(terms)};
}

}  // namespace tiekit
