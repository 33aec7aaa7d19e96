#include "traversal/tied_part.hpp"

#include <numeric>

namespace tiekit {

std::optional<TiedPart> TiedPart::if_small(const Csr& g, Context& ctx) {
  constexpr NodeId kStride = 64;
  const NodeId n = g.num_nodes();
  const Csr& incoming = g.transposed(ctx);
  const auto has_ties = [&](NodeId first, NodeId end) {
    return g.begin(end) > g.begin(first) || incoming.begin(end) > incoming.begin(first);
  };
  TiedPart part;
  for (NodeId v = 0; v < n;) {
    const NodeId end = v + std::min(kStride, n - v);
    for (v = has_ties(v, end) ? v : end; v < end; ++v) {
      if (has_ties(v, v + 1)) part.nodes_.push_back(v);
    }
    if (std::ssize(part.nodes_) > n / 2) return std::nullopt;
  }
  // Every arc stays in its place, so only the entries of tied nodes are ever touched.
  Buffer<NodeId> position(n);
  Buffer<EdgeId> offsets(part.nodes_.size() + 1, 0);
  for (NodeId i = 0; i < std::ssize(part.nodes_); ++i) {
    position[part.nodes_[i]] = i;
    offsets[i + 1] = g.end(part.nodes_[i]);
  }
  Buffer<NodeId> targets(g.num_arcs());
  parallel_for(ctx, g.num_arcs(), [&](EdgeId arc) { targets[arc] = position[g.target(arc)]; });
  part.graph_ = {std::move(offsets), std::move(targets),
                 Buffer<double>(g.values().begin(), g.values().end()), g.directed()};
  part.whole_size_ = n;
  return part;
}

Buffer<NodeId> TiedPart::with_isolates(std::span<const NodeId> group_of) const {
  Buffer<NodeId> membership(whole_size_);
  Buffer<NodeId> renamed(nodes_.size(), kNoNode);
  NodeId count = 0;
  NodeId done = 0;
  const auto leave_alone_until = [&](NodeId end) {
    std::iota(membership.begin() + done, membership.begin() + end, count);
    count += end - done;
    done = end;
  };
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    leave_alone_until(nodes_[i]);
    NodeId& group = renamed[group_of[i]];
    if (group == kNoNode) group = count++;
    membership[done++] = group;
  }
  leave_alone_until(whole_size_);
  return membership;
}

}  // namespace tiekit
