#include "traversal/bfs.hpp"

#include <algorithm>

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
  const EdgeId push_cost = frontier_arcs + EdgeId{4} * (reached_ - level_begin_);
  const EdgeId pull_cost = (g_.num_arcs() - explored_arcs_) / 8 + (n - reached_) + n / 4;
  return pull_cost < push_cost;
}

void Bfs::push(Context& ctx) {
  const EdgeId* const offsets = g_.offsets().data();
  const NodeId* const targets = g_.targets().data();
  NodeId* const queue = queue_.data();
  NodeId* const depth = depth_.data();
  const auto next_level = static_cast<std::uint32_t>(level_ + 1);
  const NodeId level_end = reached_;
  NodeId tail = reached_;
  for (NodeId i = level_begin_; i < level_end; ++i) {
    if (i % 4096 == 0) {
      reached_ = tail;
      ctx.checkpoint();
    }
    if (i + 8 < level_end) {
      __builtin_prefetch(&offsets[queue[i + 8]]);
      __builtin_prefetch(&targets[offsets[queue[i + 4]]]);
    }
    for (EdgeId arc = offsets[queue[i]], last = offsets[queue[i] + 1]; arc < last; ++arc) {
      // Free of branches: whether a neighbour is new cannot be predicted.
      const NodeId v = targets[arc];
      const auto known = static_cast<std::uint32_t>(depth[v]);
      queue[tail] = v;
      tail += static_cast<NodeId>(known >> 31);
      depth[v] = static_cast<NodeId>(std::min(known, next_level));
    }
  }
  reached_ = tail;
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
    NodeId count = 0;
    for (NodeId i = 0; i < waiting; ++i) {
      const NodeId v = nodes[i];
      const EdgeId last = offsets[v + 1] - 1;
      __builtin_prefetch(&parents[offsets[nodes[std::min(i + 8, waiting - 1)]]]);
      EdgeId arc = offsets[v];
      NodeId hit = 0;
      // Four arcs a test: most nodes are decided by the first round.
      do {
        hit = reaches(arc) | reaches(std::min(arc + 1, last)) | reaches(std::min(arc + 2, last)) |
              reaches(std::min(arc + 3, last));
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
