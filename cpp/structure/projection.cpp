#include "structure/projection.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/filled.hpp"
#include "core/simd.hpp"
#include "core/trials.hpp"

namespace tiekit {
namespace {

constexpr std::int64_t kArcsPerTask = 1 << 10;

double factor_of(std::span<const double> factor, NodeId group) {
  return factor.empty() ? 1 : factor[group];
}

// Calls visit(other, term) for each other member of each of v's groups, while more() holds.
template <class Visit, class More>
void for_each_fellow(const Csr& joined, const Csr& rosters, std::span<const double> factor,
                     bool both_ways, NodeId v, Visit visit, More more) {
  const NodeId* const fellows = rosters.targets().data();
  const double* const values = rosters.weighted() ? rosters.values().data() : nullptr;
  for (EdgeId own = joined.begin(v), last = joined.end(v); own < last && more(); ++own) {
    const NodeId group = joined.target(own);
    if (factor_of(factor, group) == 0) continue;
    const double scale = factor_of(factor, group) * joined.value(own);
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
        sums_(members.empty() ? 0 : members.back() + 1, kUnmet),
        place_(sums_.size()),
        met_(members.size() + kFew, 0) {
    for (NodeId i = 0; i < std::ssize(members); ++i) place_[members[i]] = i;
    for (int level = 0; level < kLevels; ++level) {
      bits_[level].assign((sums_.size() >> (kShift * (level + 1))) + 1, 0);
    }
  }

  // `count` is the number of the member's pairs.
  void list(NodeId i, NodeId count, NodePair* pairs, double* weights) {
    const NodeId first = both_ways_ ? 0 : i + 1;
    if (joined_.degree(members_[i]) == 1) {
      // One roster is in order already.
      meet_all(i, [&](NodeId w, double term) {
        pairs[--count] = {i, place_[w]};
        weights[count] = term;
      });
    } else if (count > (std::ssize(members_) - first) / 4) {
      list_by_scan(i, first, count, pairs, weights);
    } else {
      list_by_sorting(i, pairs, weights);
    }
  }

 private:
  // No term is negative, so adding any, even 0, clears the sign.
  static constexpr double kUnmet = -0.0;
  // So few are ranked by comparing them all; more go through a tree of bits.
  static constexpr NodeId kFew = 16;
  static constexpr NodeId kAboveAll = std::numeric_limits<NodeId>::max();
  static constexpr int kLevels = 3;
  static constexpr int kShift = 6;

  template <class Visit>
  void meet_all(NodeId i, Visit visit) const {
    for_each_fellow(joined_, rosters_, factor_, both_ways_, members_[i], visit,
                    [] { return true; });
  }

  void list_by_scan(NodeId i, NodeId first, NodeId count, NodePair* pairs, double* weights) {
    double* const sums = sums_.data();
    meet_all(i, [sums](NodeId w, double term) { sums[w] += term; });
    for (NodeId other = first, at = 0; at < count; ++other) {
      const double sum = std::exchange(sums[members_[other]], kUnmet);
      pairs[at] = {i, other};
      weights[at] = sum;
      at += !std::signbit(sum);
    }
  }

  void list_by_sorting(NodeId i, NodePair* pairs, double* weights) {
    double* const sums = sums_.data();
    NodeId* const met = met_.data();
    NodeId count = 0;
    meet_all(i, [&](NodeId w, double term) {
      const double before = sums[w];
      sums[w] = before + term;
      met[count] = w;
      count += std::signbit(before);
    });
    const auto write = [&](NodeId at, NodeId w) {
      pairs[at] = {i, place_[w]};
      weights[at] = std::exchange(sums[w], kUnmet);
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

// Calls visit(begin, end, are_members) on stretches that cover the nodes. Members often come in
// long runs, and so do nodes without arcs, which a visit can then pass over at once.
template <class Visit>
void for_each_stretch(NodeId n, std::span<const NodeId> members, Context& ctx, Visit visit) {
  constexpr NodeId kLongest = 1024;
  Pacer pacer;
  for (NodeId begin = 0, end = 0; begin < n; begin = end) {
    const bool inside = !members.empty() && members[0] == begin;
    if (inside) {
      NodeId run = 1;
      const auto most = std::min<std::int64_t>(kLongest, std::ssize(members));
      while (2 * EdgeId{run} <= most && members[2 * run - 1] - begin == 2 * run - 1) run *= 2;
      members = members.subspan(run);
      end = begin + run;
    } else {
      end = begin + std::min(kLongest, (members.empty() ? n : members[0]) - begin);
    }
    visit(begin, end, inside);
    pacer.spend(end - begin, ctx);
  }
}

// Whether every arc of an undirected graph has one end among the members.
bool has_two_modes(const Csr& g, std::span<const NodeId> members, Context& ctx) {
  Buffer<std::uint8_t> is_member(g.num_nodes());
  for_each_stretch(g.num_nodes(), members, ctx, [&](NodeId begin, NodeId end, bool inside) {
    std::fill(is_member.begin() + begin, is_member.begin() + end, inside);
  });
  EdgeId leaving = 0;
  EdgeId staying = 0;
  for_each_stretch(g.num_nodes(), members, ctx, [&](NodeId begin, NodeId end, bool inside) {
    if (!inside) return;
    const auto targets = g.targets().subspan(g.begin(begin), g.begin(end) - g.begin(begin));
    for (const NodeId w : targets) staying += is_member[w];
    leaving += std::ssize(targets);
  });
  return staying == 0 && 2 * leaving == g.num_arcs();
}

Buffer<double> group_factors(const Csr& rosters, NodeId max_size, Share share, Context& ctx) {
  Buffer<double> factor(rosters.num_nodes());
  parallel_for(ctx, rosters.num_nodes(), [&](NodeId v) {
    const NodeId size = rosters.degree(v);
    const NodeId divisor = share == Share::kWhole ? 1 : size - (share == Share::kPerFellow);
    factor[v] = size <= max_size && divisor > 0 ? 1.0 / divisor : 0;
  });
  return factor;
}

}  // namespace

std::tuple<Buffer<double>, NodeId, EdgeId, bool> survey_groups(const Csr& joined,
                                                               const Csr& rosters,
                                                               std::span<const NodeId> members,
                                                               NodeId max_size, Share share,
                                                               Context& ctx) {
  const NodeId n = joined.num_nodes();
  const EdgeId* const offsets = rosters.offsets().data();
  NodeId largest = 0;
  double ordered_pairs = 0;
  const auto not_groups = std::ssize(members) < n ? members : members.first(0);
  with_simd([&]<SimdLevel>() TIEKIT_INLINE {
    for_each_stretch(n, not_groups, ctx, [&](NodeId begin, NodeId end, bool inside) TIEKIT_INLINE {
      if (inside || offsets[begin] == offsets[end]) return;
      NodeId most = 0;
      std::uint64_t sum = 0;
      for (NodeId v = begin, limit = max_size; v < end; ++v) {
        const auto own = static_cast<NodeId>(offsets[v + 1] - offsets[v]);
        const NodeId size = own <= limit ? own : 0;
        most = std::max(most, size);
        sum += EdgeId{size} * (size - 1);
      }
      largest = std::max(largest, most);
      // Only groups of a hundred million can make the sum wrap round.
      ordered_pairs += most < 1 << 26 ? static_cast<double>(sum) : 0x1p62;
    });
  });
  const bool all_whole = share == Share::kWhole && max_size >= n;
  return {all_whole ? Buffer<double>() : group_factors(rosters, max_size, share, ctx), largest,
          static_cast<EdgeId>(std::min(ordered_pairs, 0x1p62) / 2),
          !joined.directed() && has_two_modes(joined, members, ctx)};
}

Buffer<EdgeId> count_shared(const Csr& joined, const Csr& rosters, std::span<const NodeId> members,
                            std::span<const double> factor, bool both_ways, Context& ctx) {
  Buffer<EdgeId> offsets = filled<EdgeId>(members.size() + 1, 0, ctx);
  PerWorker<Buffer<NodeId>> scratch(ctx);
  parallel_members(ctx, joined, members, [&](NodeId i, int worker) {
    const NodeId v = members[i];
    if (joined.degree(v) == 0) return;
    if (const NodeId group = joined.target(joined.begin(v)); joined.degree(v) == 1) {
      if (factor_of(factor, group) == 0) return;
      offsets[i + 1] =
          rosters.end(group) - 1 - (both_ways ? rosters.begin(group) : rosters.find_arc(group, v));
      return;
    }
    NodeId* const seen_by = scratch.get(worker, members.back() + 1, kNoNode).data();
    const EdgeId everyone = std::ssize(members) - 1 - (both_ways ? 0 : i);
    EdgeId count = 0;
    for_each_fellow(
        joined, rosters, factor, both_ways, v,
        [&](NodeId w, double /*term*/) { count += std::exchange(seen_by[w], i) != i; },
        [&] { return count < everyone; });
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
    const auto count = static_cast<NodeId>(offsets[i + 1] - at);
    if (count == 0) return;
    if (count > kArcsPerTask) ctx.checkpoint();
    RowLister& lister = rows.get(worker, joined, rosters, members, factor, both_ways);
    lister.list(i, count, &pairs[at], &sums[at]);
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
  constexpr NodeId kSkipped = 256;
  if (most == 0) return {};
  Buffer<Row> rows(members.back() + 1);
  Buffer<NodePair> pairs(most);
  Buffer<double> terms(most);
  const NodeId* const fellows = rosters.targets().data();
  NodeId room = 0;
  for (NodeId i = 0; i < std::ssize(members); ++i) {
    if (i % kGrain == 0) ctx.checkpoint();
    const NodeId v = members[i];
    // Members without a group are passed over many at a time.
    if (i % kSkipped == 0 && std::ssize(members) - i >= kSkipped &&
        joined.begin(v) == joined.end(members[i + kSkipped - 1])) {
      i += kSkipped - 1;
      continue;
    }
    rows[v] = {i, room};
    for (EdgeId own = joined.begin(v), last = joined.end(v); own < last; ++own) {
      const NodeId group = joined.target(own);
      if (factor_of(factor, group) == 0) continue;
      const double scale = factor_of(factor, group) * joined.value(own);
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
