#include "spread/reverse_sets.hpp"

#include "core/filled.hpp"
#include "core/random.hpp"
#include "core/trials.hpp"
#include "spread/influence.hpp"

namespace tiekit {
namespace {

// From this chance up, a skip's logarithm costs more than the coin flips it saves.
constexpr double kSkipBelow = 0.08;
// Each collection of sets is numbered from a multiple of this.
constexpr std::int64_t kCollection = std::int64_t{1} << 62;

// One set as it grows. All is held by value, since a store to `member` could otherwise change any
// of it, and would have it read again.
struct Growth {
  const EdgeId* offsets;
  const NodeId* sources;
  const double* chances;  // Null if all are `common`.
  double common;
  const double* table;
  Random random;
  std::uint8_t* member;
  NodeId* set;
  std::int64_t size = 0;

  double chance(EdgeId arc) const { return chances != nullptr ? chances[arc] : common; }

  void add(NodeId v) {
    set[size] = v;
    size += 1 - std::exchange(member[v], 1);
  }

  void flip_each(EdgeId arc, EdgeId end) {
    for (; arc < end; ++arc) {
      // Without a branch, which would be a coin toss.
      const NodeId u = sources[arc];
      const std::uint8_t was = member[u];
      const auto live = static_cast<std::uint8_t>(random.uniform() < chance(arc));
      set[size] = u;
      size += live & ~was;
      member[u] = was | live;
    }
  }

  // Lands on each arc with the row's largest chance, and thins down to the arc's own.
  void skip_along(EdgeId arc, EdgeId end, double most) {
    const double scale = -1 / std::log1p(-most);
    for (; arc < end; ++arc) {
      const double skip = random.exponential() * scale;
      if (!(skip < static_cast<double>(end - arc))) return;
      arc += static_cast<EdgeId>(skip);
      if (chance(arc) == most || random.uniform() * most < chance(arc)) add(sources[arc]);
    }
  }

  void pick_one(EdgeId first, EdgeId end) {
    const std::span<const double> sums(table + first, table + end);
    const double draw = random.uniform();
    if (draw >= sums.back()) return;
    // The first guess is right when the chances are equal, as they are by default.
    const std::int64_t count = std::ssize(sums);
    auto at = std::min(static_cast<EdgeId>(draw / sums.back() * count), count - 1);
    if (draw >= sums[at] || (at > 0 && draw < sums[at - 1])) {
      at = std::ranges::upper_bound(sums, draw) - sums.begin();
    }
    add(sources[first + at]);
  }
};

class Sampler {
 public:
  Sampler(const Influence& incoming, bool threshold, std::span<const double> table)
      : in_(incoming), threshold_(threshold), table_(table), member_(incoming.g.num_nodes(), 0) {}

  // Appends a set to those held, and returns its size.
  [[gnu::flatten]] NodeId grow(std::span<const NodeId> roots, Random random, Context& ctx) {
    const Csr& g = in_.g;
    // Room for all nodes, most of which is never touched.
    if (std::ssize(sets_) <= held_ + g.num_nodes()) {
      sets_ = copy_of<NodeId>(std::span(sets_).first(held_), ctx,
                              held_ + 2 * EdgeId{g.num_nodes()} + 1);
    }
    Growth growth{.offsets = g.offsets().data(),
                  .sources = g.targets().data(),
                  .chances = g.weighted() ? g.values().data() : nullptr,
                  .common = in_.common,
                  .table = table_.data(),
                  .random = random,
                  .member = member_.data(),
                  .set = &sets_[held_]};
    Pacer pacer = pacer_;
    const bool threshold = threshold_;
    for (const NodeId v : roots) growth.add(v);
    for (std::int64_t next = 0; next < growth.size; ++next) {
      const NodeId v = growth.set[next];
      const EdgeId first = growth.offsets[v];
      const EdgeId end = growth.offsets[v + 1];
      pacer.spend(end - first + 1, ctx);
      if (first == end) continue;
      if (threshold) {
        growth.pick_one(first, end);
      } else if (growth.table[v] < kSkipBelow) {
        growth.skip_along(first, end, growth.table[v]);
      } else {
        growth.flip_each(first, end);
      }
    }
    for (const NodeId v : std::span(growth.set, growth.size)) growth.member[v] = 0;
    pacer_ = pacer;
    held_ += growth.size;
    return static_cast<NodeId>(growth.size);
  }

  // The members of the sets held, end to end. None are held afterwards.
  Buffer<NodeId> take(Context& ctx) {
    return copy_of<NodeId>(std::span(sets_).first(std::exchange(held_, 0)), ctx);
  }

 private:
  Influence in_;
  bool threshold_;
  std::span<const double> table_;
  Buffer<std::uint8_t> member_;
  Buffer<NodeId> sets_;
  EdgeId held_ = 0;
  Pacer pacer_;
};

}  // namespace

Buffer<double> reverse_table(const Csr& incoming, double common, bool threshold, Context& ctx) {
  const Influence in{incoming, common, {}};
  Buffer<double> table(threshold ? incoming.num_arcs() : incoming.num_nodes());
  parallel_nodes(ctx, incoming, [&](NodeId v, int /*worker*/) {
    double value = 0;
    for (EdgeId arc = incoming.begin(v); arc < incoming.end(v); ++arc) {
      value = threshold ? value + in.chance(arc) : std::max(value, in.chance(arc));
      if (threshold) table[arc] = value;
    }
    if (!threshold) table[v] = value;
  });
  return table;
}

std::tuple<Buffer<NodeId>, Buffer<NodeId>> reverse_sets(
    const Csr& incoming, double common, bool threshold, std::span<const double> table,
    std::span<const EdgeId> group_offsets, std::span<const NodeId> group_members,
    std::uint64_t seed, std::int64_t first, std::int64_t last, Context& ctx) {
  const std::int64_t count = last - first;
  const std::int64_t grain = std::clamp<std::int64_t>(count / 256, 16, 4096);
  const Influence in{incoming, common, {}};
  const NodeId num_roots =
      group_offsets.empty() ? incoming.num_nodes() : static_cast<NodeId>(group_offsets.size() - 1);
  PerWorker<Sampler> samplers(ctx);
  Buffer<NodeId> sizes(count);
  std::vector<Buffer<NodeId>> chunks(ceil_div(count, grain));
  ctx.expect(count);
  parallel_ranges(ctx, count, grain, [&](std::int64_t begin, std::int64_t end, int worker) {
    Sampler& sampler = samplers.get(worker, in, threshold, table);
    for (std::int64_t i = begin; i < end; ++i) {
      Random random(seed, first + i);
      const std::int64_t number = (first + i) % kCollection;
      const NodeId root = number < num_roots ? random.below(num_roots) : number % num_roots;
      std::span<const NodeId> roots(&root, 1);
      if (!group_offsets.empty()) {
        roots = group_members.first(group_offsets[root + 1]).subspan(group_offsets[root]);
      }
      sizes[i] = sampler.grow(roots, random, ctx);
    }
    chunks[begin / grain] = sampler.take(ctx);
    ctx.advance(end - begin);
  });

  std::vector<EdgeId> offsets{0};
  for (const Buffer<NodeId>& chunk : chunks) offsets.push_back(offsets.back() + std::ssize(chunk));
  Buffer<NodeId> members(offsets.back());
  parallel_tasks(ctx, std::ssize(chunks), [&](std::int64_t chunk, int /*worker*/) {
    std::ranges::copy(std::exchange(chunks[chunk], {}), members.begin() + offsets[chunk]);
  });
  return {std::move(sizes), std::move(members)};
}

}  // namespace tiekit
