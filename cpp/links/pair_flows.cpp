#include "links/pair_flows.hpp"

#include "traversal/max_flow.hpp"

namespace tiekit {

Buffer<double> pair_flows(const Csr& g, std::span<const NodePair> pairs, Context& ctx) {
  const Dyads network = dyads_of(g, ctx);
  PerWorker<MaxFlow> flows(ctx);
  Buffer<double> values(pairs.size());
  ctx.expect(std::ssize(pairs));
  parallel_ranges(ctx, pairs.size(), 16, [&](std::size_t begin, std::size_t end, int worker) {
    MaxFlow& flow = flows.get(worker, network, ctx);
    for (std::size_t i = begin; i < end; ++i) {
      const auto [x, y] = pairs[i];
      values[i] = x == y ? 0 : flow.run(x, y, ctx);
    }
    ctx.advance(static_cast<std::int64_t>(end - begin));
  });
  return values;
}

std::tuple<Buffer<NodeId>, Buffer<double>> flow_tree(const Csr& g, Context& ctx) {
  MaxFlow flow(dyads_of(g, ctx), ctx);
  Buffer<NodeId> parent(g.num_nodes(), 0);
  Buffer<double> value(g.num_nodes(), 0);
  for (NodeId x = 1; x < g.num_nodes(); ++x) {
    ctx.checkpoint();
    value[x] = flow.run(x, parent[x], ctx);
    for (const NodeId v : flow.source_side(ctx)) {
      if (v > x && parent[v] == parent[x]) parent[v] = x;
    }
  }
  return {std::move(parent), std::move(value)};
}

Buffer<double> flow_rows(std::span<const NodeId> parent, std::span<const double> value,
                         std::span<const NodeId> sources, Context& ctx) {
  const std::size_t n = parent.size();
  Buffer<double> rows(sources.size() * n);
  parallel_tasks(ctx, std::ssize(sources), [&](std::int64_t i, int /*worker*/) {
    double* const row = &rows[i * n];
    std::fill_n(row, n, -1.0);
    row[sources[i]] = kInfinity;
    for (NodeId v = sources[i]; v > 0; v = parent[v]) row[parent[v]] = std::min(row[v], value[v]);
    for (std::size_t v = 1; v < n; ++v) {
      if (row[v] < 0) row[v] = std::min(row[parent[v]], value[v]);
    }
    row[sources[i]] = 0;
  });
  return rows;
}

}  // namespace tiekit
