#include "links/walk_ends.hpp"

#include <numeric>

#include "core/trials.hpp"
#include "links/siblings.hpp"

namespace tiekit {
namespace {

class Walks {
 public:
  explicit Walks(NodeId n) : seen_(n, 0), held_(n + 1), next_(n + 1) {}

  // For a source with so many walks, and at least one.
  std::int64_t count_ends(const std::vector<Csr>& steps, NodeId source, double walks,
                          Context& ctx) {
    ends_ = steps.front().neighbors(source);
    for (std::size_t i = 1; i + 1 < steps.size(); ++i) step(steps[i], kNoNode, ctx);
    if (steps.size() == 1) return std::ssize(ends_);
    // A row that dwarfs the others is counted, not read.
    const Csr& g = steps.back();
    const NodeId hub = walks > kFewWalks ? find_hub(g) : kNoNode;
    step(g, hub, ctx);
    if (hub == kNoNode) return std::ssize(ends_);
    return g.degree(hub) +
           std::ranges::count(ends_, kNoArc, [&](NodeId v) { return g.find_arc(hub, v); });
  }

 private:
  static constexpr double kFewWalks = 32;

  NodeId find_hub(const Csr& g) const {
    constexpr EdgeId kLookupCost = 8;
    const NodeId hub = *std::ranges::max_element(ends_, {}, [&](NodeId v) { return g.degree(v); });
    EdgeId others = -g.degree(hub);
    for (const NodeId v : ends_) others += g.degree(v);
    return g.degree(hub) > kLookupCost * others ? hub : kNoNode;
  }

  void step(const Csr& g, NodeId skipped, Context& ctx) {
    std::uint8_t* const seen = seen_.data();
    NodeId* const next = next_.data();
    NodeId found = 0;
    for (const NodeId v : ends_) {
      if (v == skipped) continue;
      pacer_.spend(g.degree(v) + 1, ctx);
      for (const NodeId u : g.neighbors(v)) {
        next[found] = u;
        found += 1 - std::exchange(seen[u], 1);
      }
      if (found == g.num_nodes()) break;
    }
    held_.swap(next_);
    ends_ = std::span(held_).first(found);
    for (const NodeId v : ends_) seen[v] = 0;
  }

  Buffer<std::uint8_t> seen_;
  Buffer<NodeId> held_;
  Buffer<NodeId> next_;
  std::span<const NodeId> ends_;
  Pacer pacer_;
};

// The walks from v along a step of g and then the later ones: `later` counts those, unless there is
// only the `last`.
double walks_from(const Csr& g, NodeId v, const Buffer<double>& later, const Csr& last) {
  double sum = 0;
  for (const NodeId u : g.neighbors(v)) sum += later.empty() ? last.degree(u) : later[u];
  return sum;
}

}  // namespace

std::tuple<Buffer<double>, Buffer<std::int64_t>> count_walks(const std::vector<Csr>& steps,
                                                             Context& ctx) {
  const Csr& first = steps.front();
  const NodeId n = first.num_nodes();
  Buffer<double> later;
  for (auto i = std::ssize(steps) - 2; i > 0; --i) {
    Buffer<double> longer(n);
    parallel_nodes(ctx, steps[i], [&](NodeId v, int /*worker*/) {
      longer[v] = walks_from(steps[i], v, later, steps.back());
    });
    later.swap(longer);
  }
  // In two steps a leaf needs no stand-in, since its neighbour's row is counted.
  Buffer<NodeId> everyone(steps.size() > 2 ? n : 0);
  std::iota(everyone.begin(), everyone.end(), 0);
  const Buffer<NodeId> stand_in =
      everyone.empty() ? everyone : first_siblings(first, everyone, ctx);
  Buffer<double> walks(n);
  Buffer<std::int64_t> ends(n);
  PerWorker<Walks> scratch(ctx);
  const std::vector<NodeId> bounds = balanced_bounds(first, kGrain / 4);
  ctx.expect(std::ssize(bounds) - 1);
  parallel_tasks(ctx, std::ssize(bounds) - 1, [&](std::int64_t task, int worker) {
    const NodeId begin = bounds[task];
    const NodeId end = bounds[task + 1];
    std::fill(walks.begin() + begin, walks.begin() + end, 0.0);
    std::fill(ends.begin() + begin, ends.begin() + end, 0);
    for (NodeId v = begin; v < end; ++v) {
      if (first.degree(v) == 0) continue;
      walks[v] = steps.size() == 1 ? first.degree(v) : walks_from(first, v, later, steps.back());
      if (walks[v] == 0 || (!stand_in.empty() && stand_in[v] != v)) continue;
      ends[v] = scratch.get(worker, n).count_ends(steps, v, walks[v], ctx);
    }
    ctx.advance();
  });
  for (std::size_t v = 0; v < stand_in.size(); ++v) ends[v] = ends[stand_in[v]];
  return {std::move(walks), std::move(ends)};
}

}  // namespace tiekit
