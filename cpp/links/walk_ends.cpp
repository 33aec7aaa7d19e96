#include "links/walk_ends.hpp"

#include <numeric>

#include "core/trials.hpp"
#include "links/siblings.hpp"

namespace tiekit {
namespace {

class Walks {
 public:
  explicit Walks(NodeId n) : seen_(n, 0), ends_(n + 1), next_(n + 1) {}

  // For a source with at least one walk.
  std::int64_t count_ends(const std::vector<Csr>& steps, NodeId source, Context& ctx) {
    constexpr EdgeId kLookupCost = 8;
    if (steps.size() == 1) return steps.front().degree(source);
    std::ranges::copy(steps.front().neighbors(source), ends_.begin());
    size_ = steps.front().degree(source);
    for (std::size_t i = 1; i + 1 < steps.size(); ++i) step(steps[i], kNoNode, ctx);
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

Buffer<double> number_of_walks(const std::vector<Csr>& steps, Context& ctx) {
  Buffer<double> walks(steps.front().num_nodes());
  parallel_for(ctx, steps.back().num_nodes(), [&](NodeId v) { walks[v] = steps.back().degree(v); });
  Buffer<double> longer(walks.size());
  for (auto g = steps.rbegin() + 1; g != steps.rend(); ++g) {
    parallel_nodes(ctx, *g, [&](NodeId v, int /*worker*/) {
      double sum = 0;
      for (const NodeId u : g->neighbors(v)) sum += walks[u];
      longer[v] = sum;
    });
    walks.swap(longer);
  }
  return walks;
}

}  // namespace

std::tuple<Buffer<double>, Buffer<std::int64_t>> count_walks(const std::vector<Csr>& steps,
                                                             Context& ctx) {
  const Csr& first = steps.front();
  const NodeId n = first.num_nodes();
  Buffer<double> walks = number_of_walks(steps, ctx);
  Buffer<NodeId> everyone(n);
  std::iota(everyone.begin(), everyone.end(), 0);
  const Buffer<NodeId> stand_in = first_siblings(first, everyone, ctx);
  Buffer<std::int64_t> ends(n);
  PerWorker<Walks> scratch(ctx);
  const std::vector<NodeId> bounds = balanced_bounds(first, kGrain / 4);
  ctx.expect(std::ssize(bounds) - 1);
  parallel_tasks(ctx, std::ssize(bounds) - 1, [&](std::int64_t task, int worker) {
    for (NodeId v = bounds[task]; v < bounds[task + 1]; ++v) {
      const bool is_needed = walks[v] > 0 && stand_in[v] == v;
      ends[v] = is_needed ? scratch.get(worker, n).count_ends(steps, v, ctx) : 0;
    }
    ctx.advance();
  });
  for (NodeId v = 0; v < n; ++v) ends[v] = ends[stand_in[v]];
  return {std::move(walks), std::move(ends)};
}

}  // namespace tiekit
