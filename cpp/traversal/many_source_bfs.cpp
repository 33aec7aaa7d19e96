#include "traversal/many_source_bfs.hpp"

#include <algorithm>
#include <bit>

#include "core/filled.hpp"

namespace tiekit {
namespace {

// Costs, in pulled arcs.
constexpr EdgeId kPushedArc = 3;
constexpr EdgeId kVisitedNode = 4;

constexpr NodeId kNodesPerCheck = 1 << 13;

constexpr auto kBitOfLane = [] {
  std::array<std::uint32_t, 32> bits{};
  for (int lane = 0; lane < 32; ++lane) bits[lane] = 1U << lane;
  return bits;
}();

}  // namespace

ManySourceBfs::ManySourceBfs(const Csr& g, const Csr& incoming, Context& ctx)
    : g_(g),
      incoming_(incoming),
      seen_(filled(g.num_nodes(), LaneBits{}, ctx)),
      next_(filled(g.num_nodes(), LaneBits{}, ctx)),
      is_touched_(g.num_nodes(), 0),
      is_dirty_(g.num_nodes(), 0),
      frontier_(g.num_nodes()),
      touched_(g.num_nodes()),
      dirty_(g.num_nodes()),
      unfinished_(g.num_nodes()) {}

void ManySourceBfs::start(std::span<const NodeId> sources) {
  for (const NodeId v : dirty_.items()) {
    seen_[v] = next_[v] = LaneBits{};
    is_dirty_[v] = 0;
  }
  dirty_.size = frontier_.size = lanes_ = static_cast<int>(sources.size());
  alive_ = LaneBits{};
  push_cost_ = 0;
  pull_cost_ = g_.num_arcs() + kVisitedNode * g_.num_nodes();
  pulled_ = false;
  for (int lane = 0; lane < lanes_; ++lane) {
    const NodeId v = dirty_.nodes[lane] = frontier_.nodes[lane] = sources[lane];
    seen_[v].words[lane / 32] = next_[v].words[lane / 32] = kBitOfLane[lane % 32];
    alive_.words[lane / 32] |= kBitOfLane[lane % 32];
    is_dirty_[v] = 1;
    push_cost_ += kPushedArc * g_.degree(v) + kVisitedNode;
  }
}

template <SimdLevel kLevel>
void ManySourceBfs::push(Context& ctx) {
  using Lanes = LaneSet<kLevel>;
  const EdgeId* const offsets = g_.offsets().data();
  const NodeId* const targets = g_.targets().data();
  const LaneBits* const seen = seen_.data();
  LaneBits* const next = next_.data();
  std::uint8_t* const is_touched = is_touched_.data();
  NodeId* const touched = touched_.nodes.data();
  NodeId count = 0;
  NodeId done = 0;
  for (const NodeId u : frontier_.items()) {
    if (done++ % kNodesPerCheck == 0) ctx.checkpoint();
    const Lanes here(seen[u]);
    for (EdgeId arc = offsets[u], last = offsets[u + 1]; arc < last; ++arc) {
      const NodeId v = targets[arc];
      (Lanes(next[v]) |= here).store(next[v]);
      touched[count] = v;
      count += 1 - std::exchange(is_touched[v], 1);
    }
  }
  touched_.size = count;
}

template <SimdLevel kLevel>
void ManySourceBfs::pull(Context& ctx) {
  using Lanes = LaneSet<kLevel>;
  const EdgeId* const offsets = incoming_.offsets().data();
  const NodeId* const parents = incoming_.targets().data();
  const LaneBits* const seen = seen_.data();
  LaneBits* const next = next_.data();
  NodeId* const touched = touched_.nodes.data();
  NodeId* const unfinished = unfinished_.nodes.data();
  if (!std::exchange(pulled_, true)) {
    NodeId listed = 0;
    for (NodeId v = 0, n = g_.num_nodes(); v < n; ++v) {
      unfinished[listed] = v;
      listed += offsets[v] < offsets[v + 1];
    }
    unfinished_.size = listed;
  }
  const Lanes alive(alive_);
  NodeId count = 0;
  NodeId kept = 0;
  EdgeId cost = 0;
  for (NodeId i = 0, size = unfinished_.size; i < size; ++i) {
    if (i % kNodesPerCheck == 0) ctx.checkpoint();
    const NodeId v = unfinished[i];
    const EdgeId last = offsets[v + 1] - 1;
    const Lanes before(seen[v]);
    Lanes after = before;
    EdgeId arc = offsets[v];
    for (; arc + 8 <= last && alive.exceeds(after); arc += 8) {
      for (int k = 0; k < 8; ++k) after |= Lanes(seen[parents[arc + k]]);
    }
    // Repeating the last arc costs less than a branch on the degree.
    for (int k = 0; k < 4; ++k) after |= Lanes(seen[parents[std::min(arc + k, last)]]);
    if (arc + 4 <= last) {
      for (int k = 4; k < 8; ++k) after |= Lanes(seen[parents[std::min(arc + k, last)]]);
    }
    after.store(next[v]);
    touched[count] = v;
    count += after.exceeds(before);
    const bool lacking = alive.exceeds(after);
    unfinished[kept] = v;
    kept += lacking;
    cost += lacking * (last - offsets[v] + 1 + kVisitedNode);
  }
  touched_.size = count;
  unfinished_.size = kept;
  pull_cost_ = cost;
}

// Makes the hop final, and counts each lane's new nodes in binary: digits[d] holds digit d of all
// the counts, and a tree of carry-save adders takes in 16 rows at a time (Harley and Seal).
template <SimdLevel kLevel>
bool ManySourceBfs::commit() {
  using Lanes = LaneSet<kLevel>;
  constexpr int kTreeDigits = 4;
  constexpr int kGroup = 1 << kTreeDigits;
  const EdgeId* const offsets = g_.offsets().data();
  LaneBits* const seen = seen_.data();
  const LaneBits* const next = next_.data();
  const NodeId* const touched = touched_.nodes.data();
  NodeId* const frontier = frontier_.nodes.data();
  NodeId* const dirty = dirty_.nodes.data();
  std::uint8_t* const is_touched = is_touched_.data();
  std::uint8_t* const is_dirty = is_dirty_.data();
  const NodeId size = touched_.size;
  const int width = std::max<int>(std::bit_width(static_cast<std::uint32_t>(size)), kTreeDigits);
  const Lanes none(LaneBits{});
  const Lanes alive(alive_);
  std::array<Lanes, 32> digits;
  for (int d = 0; d < width; ++d) digits[d] = none;
  NodeId count = 0;
  NodeId dirty_count = dirty_.size;
  EdgeId arcs = 0;
  for (NodeId first = 0; first < size; first += kGroup) {
    std::array<Lanes, kGroup> rows;
    const int present = std::min(kGroup, size - first);
    for (int i = 0; i < present; ++i) {
      const NodeId v = touched[first + i];
      Lanes fresh(next[v]);
      const Lanes before(seen[v]);
      fresh.store(seen[v]);
      rows[i] = (fresh ^= before) &= alive;
      const bool advanced = fresh.exceeds(none);
      frontier[count] = v;
      count += advanced;
      arcs += advanced * (offsets[v + 1] - offsets[v]);
      is_touched[v] = 0;
      dirty[dirty_count] = v;
      dirty_count += 1 - std::exchange(is_dirty[v], 1);
    }
    for (int i = present; i < kGroup; ++i) rows[i] = none;
#pragma GCC unroll 4
    for (int d = 0; d < kTreeDigits; ++d) {
      for (std::size_t i = 0; i < rows.size() >> (d + 1); ++i) {
        digits[d].add(rows[2 * i], rows[2 * i + 1], rows[i]);
      }
    }
    for (int d = kTreeDigits; d < width; ++d) digits[d].add(rows[0], none, rows[0]);
  }
  frontier_.size = count;
  dirty_.size = dirty_count;
  push_cost_ = kPushedArc * arcs + kVisitedNode * count;

  std::array<LaneBits, 32> stored;
  std::size_t used = 0;
  for (int d = 0; d < width; ++d) {
    digits[d].store(stored[d]);
    if (digits[d].exceeds(none)) used = d + 1;
  }
  return read_counts({stored.data(), used});
}

bool ManySourceBfs::read_counts(std::span<const LaneBits> digits) {
  for (int word = 0; word * 32 < lanes_; ++word) {
    NodeId* const counts = found_.data() + std::ptrdiff_t{32} * word;
    std::fill_n(counts, 32, 0);
    std::uint32_t nonzero = 0;
    for (std::size_t d = 0; d < digits.size(); ++d) {
      const std::uint32_t bits = digits[d].words[word];
      nonzero |= bits;
#pragma GCC unroll 1
      for (int lane = 0; lane < 32; ++lane) {
        counts[lane] += static_cast<NodeId>((bits & kBitOfLane[lane]) != 0) << d;
      }
    }
    alive_.words[word] = nonzero;
  }
  return !digits.empty();
}

bool ManySourceBfs::expand(Context& ctx) {
  if (std::ranges::all_of(alive_.words, [](std::uint32_t word) { return word == 0; })) return false;
  return with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE {
    if (pull_cost_ < push_cost_) {
      pull<kLevel>(ctx);
    } else {
      push<kLevel>(ctx);
    }
    return commit<kLevel>();
  });
}

Buffer<NodeId> in_nearby_batches(const Csr& g, const Csr& incoming, std::span<const NodeId> sources,
                                 std::size_t batch, Context& ctx) {
  // A ball may cross nodes that are not waiting, but only so far, to keep the whole O(n + m).
  const auto detour_arcs = static_cast<EdgeId>(32 * batch);
  Buffer<std::uint8_t> waiting(g.num_nodes(), 0);
  Buffer<NodeId> order;
  order.reserve(sources.size());
  const bool one_batch = sources.size() <= batch;
  for (const NodeId v : sources) {
    if (std::exchange(waiting[v], 1) == 0 && one_batch) order.push_back(v);
  }
  if (one_batch) return order;

  Buffer<NodeId> ball_of(g.num_nodes(), kNoNode);
  Buffer<NodeId> queue;
  NodeId ball = 0;
  EdgeId detour = detour_arcs;
  // Returns whether the batch still has room.
  const auto enter = [&](NodeId v) {
    if (std::exchange(ball_of[v], ball) == ball) return true;
    if (std::exchange(waiting[v], 0) != 0) {
      queue.push_back(v);
      order.push_back(v);
      return order.size() % batch != 0;
    }
    if (const EdgeId arcs = EdgeId{g.degree(v)} + incoming.degree(v); arcs <= detour) {
      detour -= arcs;
      queue.push_back(v);
    }
    return true;
  };
  for (const NodeId seed : sources) {
    if (waiting[seed] == 0) continue;
    queue.clear();
    bool room = enter(seed);
    for (std::size_t i = 0; room && i < queue.size(); ++i) {
      const NodeId u = queue[i];
      room = std::ranges::all_of(g.neighbors(u), enter) &&
             (!g.directed() || std::ranges::all_of(incoming.neighbors(u), enter));
    }
    if (!room) {
      ctx.checkpoint();
      ++ball;
      detour = detour_arcs;
    }
  }
  return order;
}

}  // namespace tiekit
