#include "overview/robustness.hpp"

#include "core/filled.hpp"
#include "core/random.hpp"
#include "core/union_find.hpp"
#include "traversal/falling_scores.hpp"

namespace tiekit {
namespace {

struct State {
  NodeId largest;
  NodeId components;
};

// states[q] is what is left after q removals.
void put_back(const Csr& g, std::span<const NodeId> order, std::span<State> states, Context& ctx) {
  UnionFind joined(g.num_nodes());
  Buffer<std::uint8_t> present(g.num_nodes(), 0);
  State state{0, 0};
  for (NodeId removed = g.num_nodes() - 1; removed >= 0; --removed) {
    if (removed % 256 == 0) ctx.checkpoint();
    const NodeId v = order[removed];
    present[v] = 1;
    ++state.components;
    for (const NodeId u : g.neighbors(v)) state.components -= present[u] != 0 && joined.unite(u, v);
    state.largest = std::max(state.largest, joined.size(v));
    states[removed] = state;
  }
}

}  // namespace

std::tuple<Buffer<double>, Buffer<double>> removal_curves(const Csr& g,
                                                          std::span<const NodeId> orders,
                                                          Context& ctx) {
  const std::int64_t n = g.num_nodes();
  const std::int64_t runs = n > 0 ? std::ssize(orders) / n : 0;
  Buffer<State> states(orders.size());
  ctx.expect(runs);
  parallel_tasks(ctx, runs, [&](std::int64_t run, int /*worker*/) {
    put_back(g, orders.subspan(run * n, n), std::span(states).subspan(run * n, n), ctx);
    ctx.advance();
  });
  Buffer<double> largest = filled(n + 1, 0.0, ctx);
  Buffer<double> others = filled(n + 1, 0.0, ctx);
  parallel_ranges(ctx, n, 1024, [&](std::int64_t begin, std::int64_t end, int /*worker*/) {
    for (std::int64_t removed = begin; removed < end; ++removed) {
      for (std::int64_t run = 0; run < runs; ++run) {
        const State state = states[run * n + removed];
        largest[removed] += state.largest;
        others[removed] +=
            static_cast<double>(n - removed - state.largest) / std::max(state.components - 1, 1);
      }
      largest[removed] /= static_cast<double>(runs);
      others[removed] /= static_cast<double>(runs);
    }
  });
  return {std::move(largest), std::move(others)};
}

Buffer<NodeId> random_orders(NodeId num_nodes, std::int64_t count, std::uint64_t seed,
                             Context& ctx) {
  Buffer<NodeId> orders(count * num_nodes);
  parallel_tasks(ctx, count, [&](std::int64_t run, int /*worker*/) {
    const auto order = std::span(orders).subspan(run * num_nodes, num_nodes);
    parallel_for(ctx, num_nodes, [&](NodeId v) { order[v] = v; });
    Random(seed, run).shuffle(order, ctx);
  });
  return orders;
}

Buffer<NodeId> adaptive_degree_order(const Csr& g, Context& ctx) {
  const Csr& incoming = g.transposed(ctx);
  Buffer<std::int64_t> degree(g.num_nodes());
  for (NodeId v = 0; v < g.num_nodes(); ++v) degree[v] = EdgeId{g.degree(v)} + incoming.degree(v);
  FallingScores left(degree, ctx);
  Buffer<NodeId> order(g.num_nodes());
  for (NodeId& v : order) {
    ctx.checkpoint();
    v = left.take([&](NodeId u) { return degree[u]; }).node;
    for (const NodeId u : g.neighbors(v)) --degree[u];
    for (const NodeId u : incoming.neighbors(v)) --degree[u];
  }
  return order;
}

}  // namespace tiekit
