#include "structure/projection.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace tiekit {
namespace {

constexpr std::int64_t kArcsPerTask = 1 << 10;

// Calls visit(other, term) for each other member of each of v's groups.
template <class Visit>
void for_each_fellow(const Csr& joined, const Csr& rosters, std::span<const double> factor,
                     bool both_ways, NodeId v, Visit visit) {
  for (EdgeId own = joined.begin(v); own < joined.end(v); ++own) {
    const NodeId group = joined.target(own);
    if (factor[group] == 0) continue;
    const double scale = factor[group] * joined.value(own);
    // The roster holds v, which ends this loop.
    EdgeId arc = rosters.end(group) - 1;
    for (; rosters.target(arc) != v; --arc) visit(rosters.target(arc), scale * rosters.value(arc));
    if (!both_ways) continue;
    for (const EdgeId first = rosters.begin(group); arc-- > first;) {
      visit(rosters.target(arc), scale * rosters.value(arc));
    }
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

// A dense row that gives its entries back in order without sorting, through a tree of bits.
class Row {
 public:
  explicit Row(NodeId n) : sums_(n, 0) {
    for (int level = 0; level < kLevels; ++level) {
      bits_[level].assign((std::int64_t{n} >> (kShift * (level + 1))) + 1, 0);
    }
  }

  void add(NodeId v, double term) {
    sums_[v] += term;
    for (auto& level : bits_) {
      level[v >> kShift] |= std::uint64_t{1} << (v & 63);
      v >>= kShift;
    }
  }

  template <class Visit>
  void drain(Visit visit) {
    for (NodeId top = 0; top < std::ssize(bits_.back()); ++top) drain_word<kLevels - 1>(top, visit);
  }

 private:
  static constexpr int kLevels = 3;
  static constexpr int kShift = 6;

  template <int kLevel, class Visit>
  void drain_word(NodeId word, Visit& visit) {
    for (auto rest = std::exchange(bits_[kLevel][word], 0); rest != 0; rest &= rest - 1) {
      const NodeId below = (word << kShift) + std::countr_zero(rest);
      if constexpr (kLevel == 0) {
        visit(below, std::exchange(sums_[below], 0));
      } else {
        drain_word<kLevel - 1>(below, visit);
      }
    }
  }

  Buffer<double> sums_;
  std::array<Buffer<std::uint64_t>, kLevels> bits_;
};

}  // namespace

Buffer<EdgeId> count_shared(const Csr& joined, std::span<const NodeId> members,
                            std::span<const double> factor, bool both_ways, Context& ctx) {
  const Csr& rosters = joined.transposed(ctx);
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
    const Csr& joined, std::span<const NodeId> members, std::span<const double> factor,
    bool both_ways, std::span<const EdgeId> offsets, Context& ctx) {
  const Csr& rosters = joined.transposed(ctx);
  Buffer<NodeId> place(joined.num_nodes());
  for (NodeId i = 0; i < std::ssize(members); ++i) place[members[i]] = i;
  Buffer<NodePair> pairs(offsets.back());
  Buffer<double> sums(offsets.back());
  PerWorker<Row> rows(ctx);
  parallel_members(ctx, joined, members, [&](NodeId i, int worker) {
    EdgeId at = offsets[i];
    if (at == offsets[i + 1]) return;
    Row& row = rows.get(worker, joined.num_nodes());
    for_each_fellow(joined, rosters, factor, both_ways, members[i],
                    [&](NodeId w, double term) { row.add(w, term); });
    row.drain([&](NodeId w, double sum) {
      pairs[at] = {i, place[w]};
      sums[at++] = sum;
    });
  });
  return {std::move(pairs), std::move(sums)};
}

}  // namespace tiekit
