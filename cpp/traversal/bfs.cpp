#include "traversal/bfs.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <functional>

#include "core/simd.hpp"

namespace tiekit {
namespace {

constexpr NodeId kThin = 4;
// Past this level, a narrow one belongs to a road, a mesh or a tail.
constexpr NodeId kDeep = 8;

// Returns `value`. While the guess holds, the processor goes on with it and does not wait for the
// value. The empty statements keep the compiler from seeing that the two are the same.
std::int64_t guessed(std::int64_t value, std::int64_t guess) {
  std::int64_t hidden = guess;
  asm("" : "+r"(hidden));
  if (value != hidden) return value;
  asm volatile("");
  return guess;
}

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

// Calls visit(neighbours) on runs of the arcs that leave `nodes`. Short rows are first copied into
// one flat list, because the ends of short loops cannot be predicted.
template <class Visit>
void scan_rows(const Csr& g, std::span<const NodeId> nodes, Context& ctx, Visit visit) {
  constexpr EdgeId kCopied = 16;
  constexpr EdgeId kLongRow = 4 * kCopied;
  constexpr EdgeId kListSize = 1024;
  constexpr std::size_t kAhead = 20;
  const EdgeId* const offsets = g.offsets().data();
  const NodeId* const targets = g.targets().data();
  const EdgeId last_safe_copy = g.num_arcs() - kCopied;
  std::array<NodeId, kListSize + kLongRow + kCopied> list;
  EdgeId unchecked = 0;
  for (std::size_t i = 0; i < nodes.size();) {
    NodeId* listed = list.data();
    EdgeId work = 0;
    for (; i < nodes.size() && work < kListSize; ++i) {
      __builtin_prefetch(&offsets[nodes[std::min(i + 2 * kAhead, nodes.size() - 1)]]);
      const EdgeId soon = offsets[nodes[std::min(i + kAhead, nodes.size() - 1)]];
      __builtin_prefetch(targets + soon);
      __builtin_prefetch(targets + std::min(soon + kCopied - 1, g.num_arcs()));
      EdgeId arc = offsets[nodes[i]];
      const EdgeId last = offsets[nodes[i] + 1];
      work += last - arc;
      if (last - arc > kLongRow || last > last_safe_copy) {
        visit(std::span(list.data(), std::exchange(listed, list.data())));
        visit(std::span(targets + arc, targets + last));
        continue;
      }
      NodeId* out = std::exchange(listed, listed + (last - arc));
      do {
        std::memcpy(out, targets + arc, kCopied * sizeof(NodeId));
        out += kCopied;
      } while ((arc += kCopied) < last);
    }
    visit(std::span(list.data(), listed));
    unchecked += work;
    if (unchecked > kGrain) {
      unchecked = 0;
      ctx.checkpoint();
    }
  }
}

}  // namespace

Bfs::Bfs(const Csr& g, const Csr* incoming)
    : g_(g), incoming_(incoming), depth_(g.num_nodes(), kUnreached), queue_(g.num_nodes() + 1) {}

void Bfs::run(std::span<const NodeId> sources, Context& ctx, NodeId max_depth) {
  start(sources);
  do {
    follow_steady_levels(max_depth, ctx);
  } while (level_ < max_depth && expand(ctx));
}

// Along a chain or over a lattice, where levels hardly grow, plain branches are well predicted, and
// a step's fixed cost would be most of its time.
void Bfs::follow_steady_levels(NodeId max_depth, Context& ctx) {
  constexpr NodeId kMostInCache = 512;
  const EdgeId* const offsets = g_.offsets().data();
  const NodeId* const targets = g_.targets().data();
  NodeId* const depth = depth_.data();
  NodeId* const queue = queue_.data();
  std::int64_t begin = level_begin_;
  std::int64_t end = reached_;
  if (begin == end) return;
  NodeId level = level_;
  // Along a chain, reading this back from the queue would delay every step.
  std::int64_t newest = queue[end - 1];
  std::int64_t older = newest;
  for (std::int64_t widest = kThin; end - begin <= widest && level < max_depth; ++level) {
    if (level % 64 == 63) ctx.checkpoint();
    std::int64_t tail = end;
    const auto scan = [&](std::int64_t u) {
      for (EdgeId arc = offsets[u], last = offsets[u + 1]; arc < last; ++arc) {
        const NodeId v = targets[arc];
        if (depth[v] != kUnreached) continue;
        depth[v] = level + 1;
        newest = queue[tail++] = v;
      }
    };
    const std::int64_t last_node = newest;
    for (std::int64_t i = begin; i < end - 1; ++i) scan(queue[i]);
    scan(last_node);
    // A chain is often numbered in order. With the next node guessed, its steps can overlap.
    newest = guessed(newest, 2 * last_node - std::exchange(older, last_node));
    if (tail == end) break;
    widest = std::min<std::int64_t>(end - begin + kThin, kMostInCache);
    begin = std::exchange(end, tail);
  }
  level_begin_ = static_cast<NodeId>(begin);
  reached_ = static_cast<NodeId>(end);
  level_ = level;
}

void Bfs::start(std::span<const NodeId> sources) {
  if (reached_ > g_.num_nodes() / 8) {
    std::ranges::fill(depth_, kUnreached);
  } else {
    for (const NodeId v : order()) depth_[v] = kUnreached;
  }
  if (marked_ > 0) std::ranges::fill(mark_, 0);
  reached_ = level_begin_ = level_ = counted_ = marked_ = 0;
  arcs_into_reached_ = 0;
  for (const NodeId source : sources) {
    if (std::exchange(depth_[source], 0) == kUnreached) queue_[reached_++] = source;
  }
}

bool Bfs::expand(Context& ctx) {
  const NodeId before = reached_;
  if (before == g_.num_nodes()) return false;
  if (level_ > kDeep && before - level_begin_ <= kThin) {
    follow_steady_levels(level_ + 1, ctx);
    return reached_ > before;
  }
  if (level_ % 64 == 63) ctx.checkpoint();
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
  if (incoming_ == nullptr || (level_ > kDeep && reached_ - level_begin_ < n / 64))
    return Step::kPush;
  const auto arcs_of = [](const Csr& rows, std::span<const NodeId> nodes) {
    EdgeId arcs = 0;
    for (const NodeId v : nodes) arcs += rows.degree(v);
    return arcs;
  };
  frontier_arcs_ = arcs_of(g_, frontier());
  if (frontier_arcs_ < n / 2) return Step::kPush;
  const auto earlier = order().subspan(counted_, level_begin_ - counted_);
  arcs_into_reached_ += arcs_of(*incoming_, earlier) +
                        (g_.directed() ? arcs_of(*incoming_, frontier()) : frontier_arcs_);
  counted_ = reached_;
  // In the time that flooding takes for one arc.
  const EdgeId flood_cost = frontier_arcs_ + EdgeId{6} * (reached_ - level_begin_);
  // Much of a directed graph may be out of reach, and there a pull reads every arc in vain.
  const EdgeId unexplored = g_.num_arcs() - arcs_into_reached_;
  const EdgeId pull_cost = unexplored / (g_.directed() ? 1 : 2) + EdgeId{6} * (n - reached_);
  if (pull_cost + n / 2 < flood_cost) return Step::kPull;
  return frontier_arcs_ > n - n / 4 ? Step::kFlood : Step::kPush;
}

// Free of branches, since whether a neighbour is new cannot be predicted. The first loop writes no
// depth, so none of its reads waits for another.
void Bfs::push(Context& ctx) {
  scan_rows(g_, frontier(), ctx, [this](std::span<const NodeId> nodes) {
    constexpr std::size_t kAtOnce = 512;
    NodeId* const depth = depth_.data();
    NodeId* tail = queue_.data() + reached_;
    const NodeId next_level = level_ + 1;
    std::array<NodeId, kAtOnce> fresh;
    for (std::size_t first = 0; first < nodes.size(); first += kAtOnce) {
      NodeId* last = fresh.data();
#pragma GCC unroll 4
      for (const NodeId v : nodes.subspan(first, std::min(kAtOnce, nodes.size() - first))) {
        *last = v;
        last += depth[v] < 0;
      }
      for (const NodeId v : std::span(fresh.data(), last)) {
        *tail = v;
        tail += std::exchange(depth[v], next_level) < 0;
      }
    }
    reached_ = static_cast<NodeId>(tail - queue_.data());
  });
}

// Marks every neighbour without looking, then picks out the new ones.
void Bfs::flood(Context& ctx) {
  std::uint8_t* const mark = mark_.data();
  const auto nodes = frontier();
  const auto mark_neighbors = [&](std::span<const NodeId> part, std::uint8_t* marks) {
    scan_rows(g_, part, ctx, [marks](std::span<const NodeId> neighbors) {
#pragma GCC unroll 4
      for (const NodeId v : neighbors) marks[v] = 1;
    });
  };
  // Shared marks would pass from cache to cache, so each further worker has marks of its own.
  const EdgeId tasks = frontier_arcs_ / std::max<EdgeId>(kGrain, g_.num_nodes() / 2);
  if (tasks < 2) {
    mark_neighbors(nodes, mark);
  } else {
    PerWorker<Buffer<std::uint8_t>> spare(ctx);
    parallel_ranges(ctx, nodes.size(), ceil_div(std::ssize(nodes), tasks),
                    [&](std::size_t begin, std::size_t end, int worker) {
                      mark_neighbors(
                          nodes.subspan(begin, end - begin),
                          worker == 0 ? mark : spare.get(worker, mark_.size(), 0).data());
                    });
    spare.for_each([&](const Buffer<std::uint8_t>& more) {
      std::ranges::transform(more, mark_, mark, std::bit_or{});
    });
  }
  marked_ = reached_ += select_nodes(
      0, g_.num_nodes(), &queue_[reached_],
      [mark, depth = depth_.data()](std::int64_t v) { return mark[v] & (depth[v] == kUnreached); });
}

// Any marked node with an arc to an unreached one is in the frontier.
void Bfs::pull(Context& ctx) {
  constexpr NodeId kRange = 4096;
  // Pulling into fewer nodes is over before another thread has woken.
  constexpr NodeId kWorthThreads = 1 << 15;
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
