#include "links/attachment.hpp"

#include <numeric>

#include "core/strength.hpp"
#include "core/trials.hpp"

namespace tiekit {
namespace {

Buffer<NodeId> strongest_first(const Buffer<double>& strength, Context& ctx) {
  Buffer<NodeId> order(strength.size());
  std::iota(order.begin(), order.end(), 0);
  Pacer pacer;
  std::ranges::sort(order, [&](NodeId a, NodeId b) {
    pacer.spend(1, ctx);
    return strength[a] != strength[b] ? strength[a] > strength[b] : a < b;
  });
  return order;
}

// link_to(y) must rank no better as the targets go on.
template <class LinkTo>
void offer_while_admitted(const Csr& g, std::span<const NodeId> targets, BestLinks& best,
                          LinkTo link_to) {
  for (const NodeId y : targets) {
    const Link link = link_to(y);
    if (!best.admits(link)) return;
    if (is_absent(g, link.source, link.target)) best.offer(link);
  }
}

}  // namespace

Buffer<double> attachment_scores(const Csr& g, std::span<const NodePair> pairs, Context& ctx) {
  Buffer<double> out;
  Buffer<double> in;
  if (g.weighted()) out = out_strengths(g, ctx);
  if (g.weighted() || g.directed()) in = in_strengths(g, ctx);
  Buffer<double> scores(pairs.size());
  parallel_for(ctx, pairs.size(), [&](std::size_t i) {
    const auto [x, y] = pairs[i];
    scores[i] = (out.empty() ? g.degree(x) : out[x]) * (in.empty() ? g.degree(y) : in[y]);
  });
  return scores;
}

Links top_attachment(const Csr& g, std::int64_t k, NodeId first, NodeId last, Context& ctx) {
  const Buffer<double> out = out_strengths(g, ctx);
  const Buffer<double> in = in_strengths(g, ctx);
  const Buffer<NodeId> targets = strongest_first(in, ctx);
  const Buffer<NodeId> sources = g.directed() ? strongest_first(out, ctx) : targets;
  BestLinks best(k, kZeroBar);
  for (std::size_t rank = 0; rank < sources.size(); ++rank) {
    const NodeId x = sources[rank];
    if (x < first || x >= last) continue;
    ctx.checkpoint();
    offer_while_admitted(g, std::span(targets).subspan(g.directed() ? 0 : rank + 1), best,
                         [&](NodeId y) { return listed(g, out[x] * in[y], x, y); });
  }
  return as_arrays(best.sorted());
}

Links top_attachment_of_each(const Csr& g, std::span<const NodeId> sources, std::int64_t k,
                             Context& ctx) {
  const Buffer<double> out = out_strengths(g, ctx);
  const Buffer<double> in = in_strengths(g, ctx);
  const Buffer<NodeId> targets = strongest_first(in, ctx);
  return best_of_each(g, sources, k, kZeroBar, ctx, [&](std::size_t i, int, BestLinks& best) {
    const NodeId x = sources[i];
    offer_while_admitted(g, targets, best, [&](NodeId y) { return Link{out[x] * in[y], x, y}; });
  });
}

}  // namespace tiekit
