#include "paths/distance_sums.hpp"

#include <array>
#include <cmath>
#include <numeric>

#include "core/filled.hpp"
#include "paths/chains.hpp"
#include "paths/length_sums.hpp"
#include "traversal/profiles.hpp"

namespace tiekit {
namespace {

// Harmonic numbers, in a fixed point that fits the largest. Their differences add up exactly, so
// nodes with the same distances get the same bits.
constexpr double kHarmonicOne = 0x1p59;

Buffer<std::uint64_t> harmonic_numbers(NodeId count, Context& ctx) {
  Buffer<std::uint64_t> numbers(count + 1);
  numbers[0] = 0;
  parallel_for(ctx, count,
               [&](NodeId i) { numbers[i + 1] = std::llround(kHarmonicOne / (i + 1)); });
  std::partial_sum(numbers.begin(), numbers.end(), numbers.begin());
  return numbers;
}

struct RunSums {
  std::span<const std::uint64_t> harmonic;
  NodeId reached = 0;
  NodeId farthest = 0;
  std::int64_t total = 0;
  __extension__ unsigned __int128 reciprocal = 0;

  void add_run(NodeId first, NodeId count) {
    const NodeId last = first - 1 + count;
    reached += count;
    farthest = std::max(farthest, last);
    total += (std::int64_t{first} + last) * count / 2;
    reciprocal += harmonic[last] - harmonic[first - 1];
  }
  SourceSums sums() const {
    return {kInfinity, reached, static_cast<double>(total),
            static_cast<double>(reciprocal) / kHarmonicOne, static_cast<double>(farthest)};
  }
};

// Entry i is the pairs at i + 1 hops, less those at i.
struct HopChanges {
  std::vector<std::int64_t>* changes;

  void add_run(NodeId first, NodeId count, NodeId times = 1) const {
    const std::size_t end = first - 1 + count;
    if (changes->size() <= end) changes->resize(end + 1, 0);
    (*changes)[first - 1] += times;
    (*changes)[end] -= times;
  }
  bool add(double hops, NodeId count) const {
    add_run(static_cast<NodeId>(hops), 1, count);
    return true;
  }
};

// A plain search for a source with few nodes within the limit, where the bit-parallel one would
// have little to share.
class ShortSearch {
 public:
  explicit ShortSearch(const Csr& g) : g_(g), found_by_(g.num_nodes(), kNoNode) {}

  // Returns false if that would read too many arcs. Each source comes once.
  bool run(NodeId source, SourceSums& sums) {
    NodeId* const found_by = found_by_.data();
    found_by[source] = queue_[0] = source;
    EdgeId arcs = 0;
    NodeId end = 1;
    for (NodeId begin = 0, hops = 1;; ++hops) {
      const auto level = std::span(queue_).subspan(begin, end - begin);
      for (const NodeId u : level) arcs += g_.degree(u);
      if (arcs > kMostArcs) return false;
      begin = end;
      for (const NodeId u : level) {
        for (const NodeId v : g_.neighbors(u)) {
          queue_[end] = v;
          end += std::exchange(found_by[v], source) != source;
        }
      }
      if (end == begin || !sums.add(hops, end - begin)) return true;
    }
  }

 private:
  static constexpr EdgeId kMostArcs = 200;

  const Csr& g_;
  Buffer<NodeId> found_by_;
  std::array<NodeId, kMostArcs + 1> queue_{};
};

// Finishes the distinct sources whose searches are short, and returns the others.
template <class Finish>
Buffer<NodeId> finish_short_searches(const Csr& g, Buffer<NodeId> sources, double limit,
                                     Context& ctx, Finish finish) {
  PerWorker<ShortSearch> searches(ctx);
  parallel_ranges(ctx, sources.size(), 1024, [&](std::size_t begin, std::size_t end, int worker) {
    ShortSearch& search = searches.get(worker, g);
    for (NodeId& source : std::span(sources).subspan(begin, end - begin)) {
      if (SourceSums sums{limit}; search.run(source, sums)) {
        finish(std::exchange(source, kNoNode), sums);
      }
    }
  });
  std::erase(sources, kNoNode);
  return sources;
}

}  // namespace

DistanceSums distance_sums(const Csr& g, std::span<const NodeId> sources, double limit,
                           Context& ctx) {
  const std::size_t size = sources.size();
  const auto zeros = [&] { return filled(size, 0.0, ctx); };
  DistanceSums columns{filled<NodeId>(size, 0, ctx), zeros(), zeros(), zeros()};
  Buffer<std::size_t> row_of(g.num_nodes());
  for (std::size_t row = 0; row < size; ++row) row_of[sources[row]] = row;
  Buffer<NodeId> searched;
  searched.reserve(size);
  for (std::size_t row = 0; row < size; ++row) {
    if (row_of[sources[row]] == row && g.degree(sources[row]) > 0) searched.push_back(sources[row]);
  }
  const auto record = [&](NodeId source, const SourceSums& sums) {
    auto& [reached, total, reciprocal, farthest] = columns;
    const std::size_t row = row_of[source];
    reached[row] = sums.reached;
    total[row] = sums.total;
    reciprocal[row] = sums.reciprocal;
    farthest[row] = sums.farthest;
  };
  if (g.weighted()) {
    sum_lengths(g, searched, limit, ctx, record);
  } else if (const auto chains = limit == kInfinity ? Chains::dominating(g, ctx) : std::nullopt) {
    const Buffer<std::uint64_t> harmonic = harmonic_numbers(g.num_nodes(), ctx);
    chains->for_each_profile(
        searched, ctx, [&](int /*worker*/) { return RunSums{harmonic}; },
        [&](NodeId source, const RunSums& runs) { record(source, runs.sums()); });
  } else {
    if (limit < kInfinity)
      searched = finish_short_searches(g, std::move(searched), limit, ctx, record);
    for_each_profile(
        g, searched, ctx, [&](NodeId /*source*/, int /*worker*/) { return SourceSums{limit}; },
        record);
  }
  for (std::size_t row = 0; row < size; ++row) {
    std::apply([&](auto&... column) { ((column[row] = column[row_of[sources[row]]]), ...); },
               columns);
  }
  return columns;
}

Buffer<std::int64_t> hop_histogram(const Csr& g, std::span<const NodeId> sources, Context& ctx) {
  PerWorker<std::vector<std::int64_t>> parts(ctx);
  const auto make = [&](int worker) { return HopChanges{&parts.get(worker)}; };
  const auto finish = [](NodeId /*source*/, const HopChanges& /*tally*/) {};
  if (const auto chains = Chains::dominating(g, ctx)) {
    chains->for_each_profile(sources, ctx, make, finish);
  } else {
    for_each_profile(
        g, sources, ctx, [&](NodeId /*source*/, int worker) { return make(worker); }, finish);
  }
  Buffer<std::int64_t> pairs(1, 0);
  parts.for_each([&](const std::vector<std::int64_t>& part) {
    pairs.resize(std::max(pairs.size(), part.size()), 0);
    for (std::size_t i = 0; i < part.size(); ++i) pairs[i] += part[i];
  });
  std::partial_sum(pairs.begin(), pairs.end(), pairs.begin());
  pairs.pop_back();
  return pairs;
}

NodeId count_within(const Csr& g, std::span<const NodeId> sources, NodeId hops, Context& ctx) {
  Bfs search(g, g.transposed_if_it_pays(ctx));
  search.run(sources, ctx, hops);
  return static_cast<NodeId>(search.order().size());
}

}  // namespace tiekit
