#include "links/walk_ends.hpp"

#include "core/trials.hpp"

namespace tiekit {
namespace {

class Walks {
 public:
  explicit Walks(NodeId n) : seen_(n, 0), ends_(n + 1), next_(n + 1) {}

  std::int64_t count_ends(const std::vector<Csr>& steps, NodeId source, Context& ctx) {
    constexpr EdgeId kLookupCost = 8;
    ends_[0] = source;
    size_ = 1;
    for (std::size_t i = 0; i + 1 < steps.size() && size_ > 0; ++i) step(steps[i], kNoNode, ctx);
    if (size_ == 0) return 0;
    // A row that dwarfs the others is counted, not read.
    const Csr& g = steps.back();
    const NodeId hub = *std::ranges::max_element(ends(), {}, [&](NodeId v) { return g.degree(v); });
    EdgeId others = -g.degree(hub);
    for (const NodeId v : ends()) others += g.degree(v);
    if (g.degree(hub) <= kLookupCost * others) {
      step(g, kNoNode, ctx);
      return size_;
    }
    step(g, hub, ctx);
    return g.degree(hub) +
           std::ranges::count(ends(), kNoArc, [&](NodeId v) { return g.find_arc(hub, v); });
  }

 private:
  std::span<const NodeId> ends() const { return std::span(ends_).first(size_); }

  void step(const Csr& g, NodeId skipped, Context& ctx) {
    std::uint8_t* const seen = seen_.data();
    NodeId* const next = next_.data();
    NodeId found = 0;
    for (const NodeId v : ends()) {
      if (v == skipped) continue;
      pacer_.spend(g.degree(v) + 1, ctx);
      for (const NodeId u : g.neighbors(v)) {
        next[found] = u;
        found += 1 - std::exchange(seen[u], 1);
      }
      if (found == g.num_nodes()) break;
    }
    ends_.swap(next_);
    size_ = found;
    for (const NodeId v : ends()) seen[v] = 0;
  }

  Buffer<std::uint8_t> seen_;
  Buffer<NodeId> ends_;
  Buffer<NodeId> next_;
  NodeId size_ = 0;
  Pacer pacer_;
};

}  // namespace

Buffer<std::int64_t> count_walk_ends(const std::vector<Csr>& steps, std::span<const NodeId> sources,
                                     Context& ctx) {
  Buffer<std::int64_t> counts(sources.size());
  PerWorker<Walks> scratch(ctx);
  ctx.expect(std::ssize(sources));
  parallel_ranges(ctx, sources.size(), 128, [&](std::size_t begin, std::size_t end, int worker) {
    Walks& walks = scratch.get(worker, steps.front().num_nodes());
    for (std::size_t i = begin; i < end; ++i) counts[i] = walks.count_ends(steps, sources[i], ctx);
    ctx.advance(static_cast<std::int64_t>(end - begin));
  });
  return counts;
}

}  // namespace tiekit
