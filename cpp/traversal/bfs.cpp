#include "traversal/bfs.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace tiekit {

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
  reached_ = level_begin_ = level_ = counted_ = 0;
  explored_arcs_ = 0;
  for (const NodeId source : sources) {
    if (std::exchange(depth_[source], 0) == kUnreached) queue_[reached_++] = source;
  }
}

bool Bfs::expand(Context& ctx) {
  const NodeId before = reached_;
  if (before == g_.num_nodes()) return false;
  if (pulling_pays()) {
    pull(ctx);
  } else {
    push(ctx);
  }
  if (reached_ == before) return false;
  level_begin_ = before;
  ++level_;
  return true;
}

bool Bfs::pulling_pays() {
  if (incoming_ == nullptr) return false;
  const NodeId n = g_.num_nodes();
  // Roads and meshes never have a thick level, and should not pay for counting arcs.
  if (level_ > 8 && reached_ - level_begin_ < n / 64) return false;
  for (; counted_ < level_begin_; ++counted_) explored_arcs_ += g_.degree(queue_[counted_]);
  EdgeId frontier_arcs = 0;
  for (; counted_ < reached_; ++counted_) frontier_arcs += g_.degree(queue_[counted_]);
  explored_arcs_ += frontier_arcs;
  const EdgeId push_cost = frontier_arcs + EdgeId{2} * (reached_ - level_begin_);
  const EdgeId pull_cost =
      (g_.num_arcs() - explored_arcs_) / 3 + EdgeId{2} * (n - reached_) + n / 2;
  return pull_cost < push_cost;
}

// Rows are copied into one flat list before they are read: the ends of short loops cannot be
// predicted, and neither can whether a neighbour is new.
void Bfs::push(Context& ctx) {
  constexpr EdgeId kCopied = 16;
  constexpr EdgeId kListSize = 1024;
  const EdgeId* const offsets = g_.offsets().data();
  const NodeId* const targets = g_.targets().data();
  const EdgeId last_safe_copy = g_.num_arcs() - kCopied;
  NodeId* const queue = queue_.data();
  NodeId* const depth = depth_.data();
  const NodeId next_level = level_ + 1;
  const NodeId level_end = reached_;
  NodeId tail = reached_;
  const auto visit = [&](const NodeId* nodes, EdgeId count) {
    for (const NodeId v : std::span(nodes, count)) {
      const auto known = static_cast<std::uint32_t>(depth[v]);
      queue[tail] = v;
      tail += static_cast<NodeId>(known >> 31);
      depth[v] = static_cast<NodeId>(std::min<std::uint32_t>(known, next_level));
    }
  };
  // Late in a search most neighbours are known, and sifting them out costs less than a visit.
  const auto sift = [&](NodeId* nodes, EdgeId count) {
    EdgeId kept = 0;
#pragma GCC unroll 4
    for (const NodeId v : std::span(nodes, count)) {
      nodes[kept] = v;
      kept += static_cast<std::uint32_t>(depth[v]) >> 31;
    }
    return kept;
  };
  std::array<NodeId, 2 * kListSize + kCopied> list;
  bool dense = false;
  for (NodeId i = level_begin_; i < level_end;) {
    EdgeId size = 0;
    for (; i < level_end && size < kListSize; ++i) {
      __builtin_prefetch(&targets[offsets[queue[std::min(i + 8, level_end - 1)]]]);
      EdgeId arc = offsets[queue[i]];
      const EdgeId last = offsets[queue[i] + 1];
      if (last - arc > kListSize || last > last_safe_copy) {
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
    const NodeId before = tail;
    visit(list.data(), dense ? sift(list.data(), size) : size);
    dense = tail - before < size / 4;
    reached_ = tail;
    if (size >= kListSize || level_ % 1024 == 1023) ctx.checkpoint();
  }
}

void Bfs::pull(Context& ctx) {
  constexpr NodeId kRange = 4096;
  const NodeId n = g_.num_nodes();
  in_frontier_.assign(n / 64 + 1, 0);
  for (const NodeId v : frontier()) in_frontier_[v / 64] |= std::uint64_t{1} << (v % 64);
  pulled_.resize(n);
  std::vector<NodeId> found(ceil_div(n, kRange));
  parallel_ranges(ctx, n, kRange, [&](NodeId begin, NodeId end, int /*worker*/) {
    const EdgeId* const offsets = incoming_->offsets().data();
    const NodeId* const parents = incoming_->targets().data();
    const auto reaches = [bits = in_frontier_.data(), parents](EdgeId arc) {
      const auto u = static_cast<std::uint32_t>(parents[arc]);
      return static_cast<NodeId>(bits[u / 64] >> (u % 64) & 1);
    };
    NodeId* const nodes = &pulled_[begin];
    NodeId waiting = 0;
    for (NodeId v = begin; v < end; ++v) {
      nodes[waiting] = v;
      waiting += (depth_[v] == kUnreached) & (offsets[v] < offsets[v + 1]);
    }
    // Most nodes are decided by their first two arcs, which are tried without a branch.
    std::array<NodeId, kRange> undecided;
    NodeId count = 0;
    NodeId left = 0;
    for (NodeId i = 0; i < waiting; ++i) {
      const NodeId v = nodes[i];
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
        for (int k = 0; k < 4; ++k) hit |= reaches(std::min(arc + k, last));
        arc += 4;
      } while ((hit == 0) & (arc <= last));
      nodes[count] = v;
      count += hit;
    }
    found[begin / kRange] = count;
  });
  for (std::size_t range = 0; range < found.size(); ++range) {
    for (const NodeId v : std::span(&pulled_[range * kRange], found[range])) {
      depth_[v] = level_ + 1;
      queue_[reached_++] = v;
    }
  }
}

}  // namespace tiekit
