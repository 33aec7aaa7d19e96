#include "structure/flow_betweenness.hpp"

#include <algorithm>

#include "core/union_find.hpp"
#include "traversal/max_flow.hpp"

namespace tiekit {
namespace {

struct TreeEdge {
  double flow;
  NodeId node;
  NodeId parent;
};

// A tree, heaviest edge first, on whose paths the lightest edge is the maximum flow.
std::vector<TreeEdge> flow_tree(MaxFlow& flow, NodeId left_out, Context& ctx) {
  const NodeId n = flow.network().num_nodes();
  const NodeId root = left_out == 0 ? 1 : 0;
  Buffer<NodeId> parent(n, root);
  Buffer<NodeId> drains_for(n, kNoNode);
  std::vector<TreeEdge> tree;
  flow.leave_out(left_out);
  for (NodeId v = root + 1; v < n; ++v) {
    if (v == left_out) continue;
    const NodeId sink = parent[v];
    tree.push_back({flow.run(v, sink, ctx), v, sink});
    const auto move_over = [&](NodeId w) { parent[w] = parent[w] == sink ? v : parent[w]; };
    const auto closed = flow.closed_side();
    if (closed[0] == v) {
      std::ranges::for_each(closed, move_over);
      continue;
    }
    for (const NodeId w : closed) drains_for[w] = v;
    for (NodeId w = v + 1; w < n; ++w) {
      if (drains_for[w] != v) move_over(w);
    }
  }
  std::ranges::sort(tree, {},
                    [](const TreeEdge& edge) { return std::pair(-edge.flow, edge.node); });
  return tree;
}

double sum_over_pairs(std::span<const TreeEdge> tree, NodeId n, NodeId not_counted) {
  UnionFind joined(n);
  const auto counted = [&](NodeId v) {
    return joined.size(v) - (joined.find(v) == joined.find(not_counted));
  };
  double sum = 0;
  for (const auto& [flow, v, parent] : tree) {
    sum += flow * counted(v) * counted(parent);
    joined.unite(v, parent);
  }
  return sum;
}

struct Totals {
  explicit Totals(NodeId n) : lost(n, 0), whole(n, 0) {}
  Buffer<double> lost;
  Buffer<double> whole;
};

Totals undirected_totals(const Dyads& network, Context& ctx) {
  const NodeId n = network.forth.num_nodes();
  Totals totals(n);
  PerWorker<MaxFlow> flows(ctx);
  const std::vector<TreeEdge> tree = flow_tree(flows.get(0, network, ctx), kNoNode, ctx);
  parallel_ranges(ctx, n, 1, [&](NodeId v, NodeId /*end*/, int worker) {
    totals.whole[v] = sum_over_pairs(tree, n, v);
    if (network.forth.degree(v) > 1) {
      const double left = sum_over_pairs(flow_tree(flows.get(worker, network, ctx), v, ctx), n, v);
      totals.lost[v] = std::max(0.0, totals.whole[v] - left);
    }
    ctx.advance();
  });
  return totals;
}

Totals totals_from(NodeId source, MaxFlow& flow, Context& ctx) {
  const NodeId n = flow.network().num_nodes();
  Totals totals(n);
  Buffer<double> value(n, 0);
  std::vector<NodeId> passed;
  for (NodeId sink = 0; sink < n; ++sink) {
    if (sink == source) continue;
    flow.leave_out(kNoNode);
    value[sink] = flow.run(source, sink, ctx);
    passed.assign(flow.carriers().begin(), flow.carriers().end());
    for (const NodeId v : passed) {
      if (v == source || v == sink) continue;
      flow.leave_out(v);
      totals.lost[v] += value[sink] - flow.run(source, sink, ctx, value[sink]);
    }
  }
  // The sinks before each node and those after it, so that nothing has to be subtracted.
  double before = 0;
  double after = 0;
  for (NodeId v = 0; v < n; ++v) {
    totals.whole[v] += std::exchange(before, before + value[v]);
    totals.whole[n - 1 - v] += std::exchange(after, after + value[n - 1 - v]);
  }
  totals.whole[source] = 0;
  return totals;
}

Totals directed_totals(const Dyads& network, Context& ctx) {
  constexpr NodeId kSourcesAtOnce = 128;
  const NodeId n = network.forth.num_nodes();
  Totals totals(n);
  PerWorker<MaxFlow> flows(ctx);
  for (NodeId first = 0; first < n; first += kSourcesAtOnce) {
    std::vector<Totals> parts(std::min(kSourcesAtOnce, n - first), Totals(0));
    parallel_tasks(ctx, std::ssize(parts), [&](std::int64_t i, int worker) {
      parts[i] = totals_from(first + static_cast<NodeId>(i), flows.get(worker, network, ctx), ctx);
      ctx.advance();
    });
    for (const Totals& part : parts) {
      for (NodeId v = 0; v < n; ++v) {
        totals.lost[v] += part.lost[v];
        totals.whole[v] += part.whole[v];
      }
    }
  }
  return totals;
}

}  // namespace

std::tuple<Buffer<double>, Buffer<double>> flow_betweenness(const Csr& g, Context& ctx) {
  ctx.expect(g.num_nodes());
  Totals totals = (g.directed() ? directed_totals : undirected_totals)(dyads_of(g, ctx), ctx);
  return {std::move(totals.lost), std::move(totals.whole)};
}

}  // namespace tiekit
