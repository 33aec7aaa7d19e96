#include "spread/reverse_sets.hpp"

#include "core/random.hpp"
#include "core/trials.hpp"
#include "spread/influence.hpp"

namespace tiekit {
namespace {

// From this chance up, a skip's logarithm costs more than the coin flips it saves.
constexpr double kSkipBelow = 0.08;
// Each collection of sets is numbered from a multiple of this.
constexpr std::int64_t kCollection = std::int64_t{1} << 62;

class Sampler {
 public:
  Sampler(const Influence& incoming, bool threshold, std::span<const double> table)
      : in_(incoming),
        threshold_(threshold),
        table_(table),
        member_(incoming.g.num_nodes(), 0),
        set_(incoming.g.num_nodes() + 1) {}

  std::span<const NodeId> grow(std::span<const NodeId> roots, Random random, Context& ctx) {
    size_ = 0;
    for (const NodeId v : roots) add(v);
    for (NodeId next = 0; next < size_; ++next) {
      const NodeId v = set_[next];
      pacer_.spend(in_.g.degree(v) + 1, ctx);
      if (in_.g.degree(v) == 0) continue;
      if (threshold_) {
        pick_one(v, random);
      } else if (table_[v] < kSkipBelow) {
        skip_along(v, random);
      } else {
        flip_each(v, random);
      }
    }
    const std::span<const NodeId> set(set_.data(), size_);
    for (const NodeId v : set) member_[v] = 0;
    return set;
  }

 private:
  void add(NodeId v) {
    set_[size_] = v;
    size_ += 1 - std::exchange(member_[v], 1);
  }

  void flip_each(NodeId v, Random& random) {
    for (EdgeId arc = in_.g.begin(v), end = in_.g.end(v); arc < end; ++arc) {
      // Adding v again changes nothing, and spares a branch that would be a coin toss.
      const NodeId live = -static_cast<NodeId>(random.uniform() < in_.chance(arc));
      add(v ^ ((v ^ in_.g.target(arc)) & live));
    }
  }

  // Lands on each arc with the row's largest chance, and thins down to the arc's own.
  void skip_along(NodeId v, Random& random) {
    const double most = table_[v];
    const double scale = -1 / std::log1p(-most);
    for (EdgeId arc = in_.g.begin(v), end = in_.g.end(v); arc < end; ++arc) {
      const double skip = random.exponential() * scale;
      if (!(skip < static_cast<double>(end - arc))) return;
      arc += static_cast<EdgeId>(skip);
      const double chance = in_.chance(arc);
      if (chance == most || random.uniform() * most < chance) add(in_.g.target(arc));
    }
  }

  void pick_one(NodeId v, Random& random) {
    const std::span<const double> sums = table_.subspan(in_.g.begin(v), in_.g.degree(v));
    const double draw = random.uniform();
    if (draw >= sums.back()) return;
    // The first guess is right when the chances are equal, as they are by default.
    const std::int64_t count = std::ssize(sums);
    auto at = std::min(static_cast<EdgeId>(draw / sums.back() * count), count - 1);
    if (draw >= sums[at] || (at > 0 && draw < sums[at - 1])) {
      at = std::ranges::upper_bound(sums, draw) - sums.begin();
    }
    add(in_.g.target(in_.g.begin(v) + at));
  }

  Influence in_;
  bool threshold_;
  std::span<const double> table_;
  Buffer<std::uint8_t> member_;
  Buffer<NodeId> set_;
  NodeId size_ = 0;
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
    Buffer<NodeId> chunk;
    for (std::int64_t i = begin; i < end; ++i) {
      Random random(seed, first + i);
      const std::int64_t number = (first + i) % kCollection;
      const NodeId root = number < num_roots ? random.below(num_roots) : number % num_roots;
      std::span<const NodeId> roots(&root, 1);
      if (!group_offsets.empty()) {
        roots = group_members.first(group_offsets[root + 1]).subspan(group_offsets[root]);
      }
      const std::span<const NodeId> set = sampler.grow(roots, random, ctx);
      sizes[i] = static_cast<NodeId>(set.size());
      for (const NodeId v : set) chunk.push_back(v);
    }
    chunks[begin / grain] = std::move(chunk);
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
