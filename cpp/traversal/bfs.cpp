#include "traversal/bfs.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "core/simd.hpp"

namespace tiekit {
namespace {

// Writes the nodes of [begin, end) that pass a vectorisable test, and returns how many did.
template <class Test>
NodeId select_nodes(NodeId begin, NodeId end, NodeId* out, Test shared_test) {
  static_assert(std::endian::native == std::endian::little);
  return with_simd([&]<SimdLevel>() TIEKIT_INLINE {
    const Test test = shared_test;
    NodeId count = 0;
    std::int64_t first = begin;
    for (; first + 64 <= end; first += 64) {
      std::array<std::uint8_t, 64> passed;
      for (std::int64_t i = 0; i < 64; ++i) passed[i] = test(first + i);
      const auto words = std::bit_cast<std::array<std::uint64_t, 8>>(passed);
      std::uint64_t bits = 0;
      // The product gathers the low bit of each byte into the top byte.
      for (int k = 0; k < 8; ++k) bits |= words[k] * 0x0102040810204080 >> 56 << (8 * k);
      for (; bits != 0; bits &= bits - 1) {
        out[count++] = static_cast<NodeId>(first + std::countr_zero(bits));
      }
    }
    for (; first < end; ++first) {
      if (test(first)) out[count++] = static_cast<NodeId>(first);
    }
    return count;
  });
}

}  // namespace

Bfs::Bfs(const Csr& g, const Csr* incoming)
    : g_(g), incoming_(incoming), depth_(g.num_nodes(), kUnreached), queue_(g.num_nodes() + 1) {}

void Bfs::run(std::span<const NodeId> sources, Context& ctx, NodeId max_depth) {
  start(sources);
  while (level_ < max_depth && expand(ctx)) {
  }
}

void Bfs::start(std::span<const NodeId> sources) {
  if (reached_ > g_.num_nodes() / 8) {
    std::ranges::fill(depth_, kUnreached);
  } else {
    for (const NodeId v : order()) depth_[v] = kUnreached;
  }
  if (marked_ > 0) std::ranges::fill(mark_, 0);
  reached_ = level_begin_ = level_ = counted_ = marked_ = 0;
  explored_arcs_ = 0;
  for (const NodeId source : sources) {
    if (std::exchange(depth_[source], 0) == kUnreached) queue_[reached_++] = source;
  }
}

bool Bfs::expand(Context& ctx) {
  const NodeId before = reached_;
  if (before == g_.num_nodes()) return false;
  if (const Step step = cheapest_step(); step == Step::kPush) {
    push(ctx);
  } else {
    mark_.resize(depth_.size(), 0);
    for (const NodeId v : order().subspan(marked_)) mark_[v] = 1;
    marked_ = reached_;
    step == Step::kPull ? pull(ctx) : flood(ctx);
    for (const NodeId v : order().subspan(before)) depth_[v] = level_ + 1;
  }
  if (reached_ == before) return false;
  level_begin_ = before;
  ++level_;
  return true;
}

Bfs::Step Bfs::cheapest_step() {
  const NodeId n = g_.num_nodes();
  // Roads and meshes never have a thick level, and should not pay for counting arcs.
  if (incoming_ == nullptr || (level_ > 8 && reached_ - level_begin_ < n / 64)) return Step::kPush;
  EdgeId earlier_arcs = 0;
  EdgeId frontier_arcs = 0;
  for (const NodeId v : order().subspan(counted_, level_begin_ - counted_)) {
    earlier_arcs += g_.degree(v);
  }
  for (const NodeId v : frontier()) frontier_arcs += g_.degree(v);
  counted_ = reached_;
  explored_arcs_ += earlier_arcs + frontier_arcs;
  // In the time that flooding takes for one arc.
  const EdgeId flood_cost = frontier_arcs + EdgeId{6} * (reached_ - level_begin_);
  // Much of a directed graph may be out of reach, and there a pull reads every arc in vain.
  const EdgeId unexplored = g_.num_arcs() - explored_arcs_;
  const EdgeId pull_cost = unexplored / (g_.directed() ? 1 : 2) + EdgeId{6} * (n - reached_);
  if (pull_cost + n / 2 < flood_cost) return Step::kPull;
  return frontier_arcs > n / 4 ? Step::kFlood : Step::kPush;
}

// Calls visit(neighbours, count) on runs of the frontier's arcs. Short rows are first copied into
// one flat list, because the ends of short loops cannot be predicted.
template <class Visit>
void Bfs::scan_frontier(Context& ctx, Visit visit) {
  constexpr EdgeId kCopied = 16;
  constexpr EdgeId kLongRow = 4 * kCopied;
  constexpr EdgeId kListSize = 1024;
  const EdgeId* const offsets = g_.offsets().data();
  const NodeId* const targets = g_.targets().data();
  const EdgeId last_safe_copy = g_.num_arcs() - kCopied;
  const NodeId* const queue = queue_.data();
  const NodeId level_end = reached_;
  std::array<NodeId, kListSize + kLongRow + kCopied> list;
  for (NodeId i = level_begin_; i < level_end;) {
    EdgeId size = 0;
    EdgeId work = 0;
    for (; i < level_end && work < kListSize; ++i) {
      __builtin_prefetch(&targets[offsets[queue[std::min(i + 8, level_end - 1)]]]);
      EdgeId arc = offsets[queue[i]];
      const EdgeId last = offsets[queue[i] + 1];
      work += last - arc;
      if (last - arc > kLongRow || last > last_safe_copy) {
        visit(list.data(), std::exchange(size, 0));
        visit(targets + arc, last - arc);
        continue;
      }
      NodeId* out = &list[size];
      size += last - arc;
      do {
        std::memcpy(out, targets + arc, kCopied * sizeof(NodeId));
        out += kCopied;
      } while ((arc += kCopied) < last);
    }
    visit(list.data(), size);
    if (i / 64 % 16 == 0 || work > 4 * kListSize) ctx.checkpoint();
  }
}

void Bfs::push(Context& ctx) {
  scan_frontier(ctx, [this](const NodeId* nodes, EdgeId count) {
    NodeId* const queue = queue_.data();
    NodeId* const depth = depth_.data();
    const auto next_level = static_cast<std::uint32_t>(level_ + 1);
    NodeId tail = reached_;
    // Free of branches: whether a neighbour is new cannot be predicted.
    for (const NodeId v : std::span(nodes, count)) {
      const auto known = static_cast<std::uint32_t>(depth[v]);
      queue[tail] = v;
      tail += static_cast<NodeId>(known >> 31);
      depth[v] = static_cast<NodeId>(std::min(known, next_level));
    }
    reached_ = tail;
  });
}

// Marks every neighbour without looking, then picks out the new ones.
void Bfs::flood(Context& ctx) {
  std::uint8_t* const mark = mark_.data();
  scan_frontier(ctx, [mark](const NodeId* nodes, EdgeId count) {
#pragma GCC unroll 4
    for (const NodeId v : std::span(nodes, count)) mark[v] = 1;
  });
  marked_ = reached_ += select_nodes(
      0, g_.num_nodes(), &queue_[reached_],
      [mark, depth = depth_.data()](std::int64_t v) { return mark[v] & (depth[v] == kUnreached); });
}

// Any marked node with an arc to an unreached one is in the frontier.
void Bfs::pull(Context& ctx) {
  constexpr NodeId kRange = 4096;
  // Waking a thread takes as long as pulling into this many nodes.
  constexpr NodeId kWorthThreads = 1 << 18;
  const NodeId n = g_.num_nodes();
  const EdgeId* const offsets = incoming_->offsets().data();
  // Writes the nodes of a range that have a marked parent, and returns how many do.
  const auto search = [&, offsets](NodeId begin, NodeId end, NodeId* nodes) {
    const auto reaches = [mark = mark_.data(), parents = incoming_->targets().data()](EdgeId arc) {
      return NodeId{mark[parents[arc]]};
    };
    std::array<NodeId, kRange> undecided;
    const NodeId waiting =
        select_nodes(begin, end, undecided.data(), [offsets, mark = mark_.data()](std::int64_t v) {
          return (mark[v] == 0) & (offsets[v] < offsets[v + 1]);
        });
    // Most nodes are decided by their first two arcs, which are tried without a branch.
    NodeId count = 0;
    NodeId left = 0;
    for (const NodeId v : std::span(undecided).first(waiting)) {
      const EdgeId first = offsets[v];
      const EdgeId last = offsets[v + 1] - 1;
      const NodeId hit = reaches(first) | reaches(std::min(first + 1, last));
      nodes[count] = undecided[left] = v;
      count += hit;
      left += (hit == 0) & (first + 1 < last);
    }
    for (const NodeId v : std::span(undecided).first(left)) {
      const EdgeId last = offsets[v + 1] - 1;
      EdgeId arc = offsets[v] + 2;
      NodeId hit = 0;
      do {
        for (int k = 0; k < 6; ++k) hit |= reaches(std::min(arc + k, last));
        arc += 6;
      } while ((hit == 0) & (arc <= last));
      nodes[count] = v;
      count += hit;
    }
    return count;
  };
  if (n < kWorthThreads) {
    for (NodeId begin = 0; begin < n; begin += kRange) {
      reached_ += search(begin, std::min(n, begin + kRange), &queue_[reached_]);
    }
    return;
  }
  pulled_.resize(n);
  std::vector<NodeId> found(ceil_div(n, kRange));
  parallel_ranges(ctx, n, kRange, [&](NodeId begin, NodeId end, int /*worker*/) {
    found[begin / kRange] = search(begin, end, &pulled_[begin]);
  });
  for (std::size_t range = 0; range < found.size(); ++range) {
    std::copy_n(&pulled_[range * kRange], found[range], &queue_[reached_]);
    reached_ += found[range];
  }
}

}  // namespace tiekit
