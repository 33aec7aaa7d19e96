#include "traversal/dyads.hpp"

#include <bit>
#include <numeric>

namespace tiekit {
namespace {

// Calls visit(neighbour, arc of `out`, arc of `in`) in rising order, with kNoArc for an absent one.
template <class Visit>
void merge_rows(const Csr& out, const Csr& in, NodeId v, Visit visit) {
  EdgeId a = out.begin(v);
  EdgeId b = in.begin(v);
  const EdgeId a_end = out.end(v);
  const EdgeId b_end = in.end(v);
  while (a < a_end && b < b_end) {
    const NodeId x = out.target(a);
    const NodeId y = in.target(b);
    visit(std::min(x, y), x <= y ? a : kNoArc, y <= x ? b : kNoArc);
    a += x <= y;
    b += y <= x;
  }
  for (; a < a_end; ++a) visit(out.target(a), a, kNoArc);
  for (; b < b_end; ++b) visit(in.target(b), kNoArc, b);
}

// Without a branch, which would be a toss-up.
double value_or_zero(const Csr& g, EdgeId arc) {
  const auto bits = std::bit_cast<std::int64_t>(g.value(std::max<EdgeId>(arc, 0)));
  return std::bit_cast<double>(bits & ~(arc >> 63));
}

}  // namespace

Dyads dyads_of(const Csr& g, Context& ctx) {
  if (!g.directed()) return {g, g};
  const Csr& in = g.transposed(ctx);
  Buffer<EdgeId> offsets(g.num_nodes() + 1, 0);
  // A small graph is merged once, in order, into arrays with room to spare.
  const bool small = g.num_arcs() + g.num_nodes() <= 2 * kGrain;
  if (!small) {
    parallel_nodes(ctx, g, [&](NodeId v, int /*worker*/) {
      EdgeId count = 0;
      merge_rows(g, in, v, [&](NodeId, EdgeId, EdgeId) { ++count; });
      offsets[v + 1] = count;
    });
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  }
  Buffer<NodeId> targets(small ? 2 * g.num_arcs() : offsets.back());
  Buffer<double> forth(targets.size());
  Buffer<double> back(targets.size());
  const auto fill = [&](NodeId v, int /*worker*/) {
    EdgeId at = offsets[v];
    merge_rows(g, in, v, [&](NodeId w, EdgeId leaving, EdgeId arriving) {
      targets[at] = w;
      forth[at] = value_or_zero(g, leaving);
      back[at++] = value_or_zero(in, arriving);
    });
    return at;
  };
  if (small) {
    for (NodeId v = 0; v < g.num_nodes(); ++v) offsets[v + 1] = fill(v, 0);
    targets.resize(offsets.back());
    forth.resize(offsets.back());
    back.resize(offsets.back());
  } else {
    parallel_nodes(ctx, g, fill);
  }
  const Csr ties(std::move(offsets), std::move(targets), std::move(forth), false);
  return {ties, ties.with_values(std::move(back))};
}

}  // namespace tiekit
