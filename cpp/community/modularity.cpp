#include "community/modularity.hpp"

#include <numeric>

#include "core/strength.hpp"

namespace tiekit::community {
namespace {

constexpr EdgeId kShortRow = 16;

// Returns the weight inside groups, and leaves each node's outgoing strength in `out`. An
// undirected edge counts at both its ends, so it is read only from the later one.
template <class Weight>
double weight_inside(const Csr& g, const NodeId* membership, Weight weight, double* out,
                     Context& ctx) {
  const NodeId* const targets = g.targets().data();
  const auto inside = sum_over_nodes(ctx, g, [=, &g](NodeId u) {
    const NodeId last = g.directed() ? kMaxNodes : u;
    decltype(weight(0)) sum = 0;
    EdgeId arc = g.begin(u);
    for (; arc < g.end(u) && targets[arc] <= last; ++arc) {
      sum += weight(arc) * (membership[targets[arc]] == membership[u]);
    }
    const bool looped = arc > g.begin(u) && targets[arc - 1] == last;
    out[u] = (g.weighted() ? g.row_sum(u) : g.degree(u)) + (looped ? g.value(arc - 1) : 0);
    return sum;
  });
  return static_cast<double>(inside) * (g.directed() ? 1 : 2);
}

// The same without values, in one loop over the arcs: the ends of short rows are hard to predict.
double arcs_inside(const Csr& g, const NodeId* membership, double* out, Context& ctx) {
  const std::vector<NodeId> bounds = balanced_bounds(g);
  const EdgeId inside = parallel_sum(ctx, std::ssize(bounds) - 1, [&](std::int64_t task) {
    const EdgeId first = g.begin(bounds[task]);
    const auto targets = g.targets().subspan(first, g.begin(bounds[task + 1]) - first);
    Buffer<NodeId> row_from(targets.size() + 1, 0);
    for (NodeId u = bounds[task]; u < bounds[task + 1]; ++u) {
      row_from[g.begin(u) - first] = u;
      out[u] = g.degree(u);
    }
    EdgeId sum = 0;
    NodeId u = 0;
    for (std::size_t i = 0; i < targets.size(); ++i) {
      u = std::max(u, row_from[i]);
      sum += membership[targets[i]] == membership[u];
      if (targets[i] == u && !g.directed()) [[unlikely]] {
        ++sum;
        ++out[u];
      }
    }
    return sum;
  });
  return static_cast<double>(inside);
}

Buffer<double> group_sums(std::span<const double> values, std::span<const NodeId> membership) {
  Buffer<double> sums(std::ranges::max(membership) + 1, 0);
  for (std::size_t v = 0; v < values.size(); ++v) sums[membership[v]] += values[v];
  return sums;
}

}  // namespace

double modularity(const Csr& g, std::span<const NodeId> membership, double resolution,
                  Context& ctx) {
  if (g.num_arcs() == 0) return kNaN;
  const auto value = [values = g.values().data()](EdgeId arc) { return values[arc]; };
  const auto one = [](EdgeId /*arc*/) { return EdgeId{1}; };
  Buffer<double> strengths(g.num_nodes());
  double inside = 0;
  if (g.weighted()) {
    inside = weight_inside(g, membership.data(), value, strengths.data(), ctx);
  } else if (g.num_arcs() < kShortRow * g.num_nodes()) {
    inside = arcs_inside(g, membership.data(), strengths.data(), ctx);
  } else {
    inside = weight_inside(g, membership.data(), one, strengths.data(), ctx);
  }
  const Buffer<double> out = group_sums(strengths, membership);
  const Buffer<double> in = g.directed() ? group_sums(in_strengths(g, ctx), membership) : out;
  const double total = std::accumulate(out.begin(), out.end(), 0.0);
  if (total == 0) return kNaN;
  double expected = 0;
  for (std::size_t c = 0; c < out.size(); ++c) expected += (out[c] / total) * (in[c] / total);
  return inside / total - resolution * expected;
}

}  // namespace tiekit::community
