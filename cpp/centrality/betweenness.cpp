#include "centrality/betweenness.hpp"

#include <algorithm>
#include <numeric>

#include "core/build.hpp"
#include "core/random.hpp"
#include "traversal/bfs.hpp"
#include "traversal/many_source_bfs.hpp"

namespace tiekit {
namespace {

// Below this many nodes, rearranging the graph costs more than it saves.
constexpr NodeId kSmallGraph = 4 * kLanes;

}  // namespace

BetweennessPlan::BetweennessPlan(const Csr& g, const BetweennessQuery& query, Context& ctx)
    : g_(g) {
  const bool small = g.num_nodes() <= kSmallGraph;
  const bool all_pairs = query.source_weight.empty() && query.target_weight.empty();
  const Csr useful = all_pairs && !small && g.weighted() ? without_beaten_arcs(g, ctx) : g;
  if (all_pairs && !g.directed() && !small && g.num_nodes() < kMaxNodes / 2) {
    reduction_ = split_into_blocks(useful, query.endpoints, ctx);
    if (!g.weighted() && !query.on_arcs) merge_twins(reduction_, ctx);
  } else {
    reduction_ = unreduced(useful, query.source_weight, query.target_weight);
    reduction_.problem.endpoints = query.endpoints;
    if (all_pairs && g.directed() && !small) {
      if (!g.weighted() && !query.on_arcs && !query.endpoints) merge_dead_ends(reduction_, ctx);
      search_the_cheaper_way(reduction_, ctx);
    }
  }
  reduction_.problem.on_arcs = query.on_arcs;
  const PathProblem& problem = reduction_.problem;
  component_bounds_ = {0, problem.graph.num_nodes()};
  if (!small) order_nodes(ctx);
  for (NodeId v = 0; v < problem.graph.num_nodes(); ++v) {
    if (problem.source_weight[v] != 0 && problem.graph.degree(v) > 0) sources_.push_back(v);
  }
  if (!small) {
    sources_ =
        in_nearby_batches(problem.graph, problem.graph.transposed(ctx), sources_, kLanes, ctx);
  }
}

// Breadth-first from each component's busiest node, for locality. Isolates are dropped.
void BetweennessPlan::order_nodes(Context& ctx) {
  const Csr linked = symmetrize(reduction_.problem.graph, Combine::kMin, ctx);
  Bfs search(linked, nullptr);
  Buffer<std::uint8_t> placed(linked.num_nodes(), 0);
  Buffer<NodeId> order;
  component_bounds_ = {0};
  for (NodeId v = 0; v < linked.num_nodes(); ++v) {
    if (placed[v] != 0 || linked.degree(v) == 0) continue;
    search.run(v, ctx);
    search.run(std::ranges::max(search.order(), {}, [&](NodeId u) { return linked.degree(u); }),
               ctx);
    for (const NodeId u : search.order()) {
      placed[u] = 1;
      order.push_back(u);
    }
    component_bounds_.push_back(static_cast<NodeId>(order.size()));
  }
  keep_nodes(reduction_, order, ctx);
}

Buffer<ExactSum> BetweennessPlan::run(std::int64_t first_batch, std::int64_t last_batch,
                                      Context& ctx) const {
  const PathProblem& problem = reduction_.problem;
  const Csr& g = problem.graph;
  const Csr& incoming = g.weighted() ? g : g.transposed(ctx);
  PerWorker<Brandes> workers(ctx);
  const std::int64_t count = last_batch - first_batch;
  const std::int64_t grain = std::max(1 + 4096 / (1 + g.num_arcs()), count / 16384);
  ctx.expect(count);
  parallel_ranges(ctx, count, grain, [&](std::int64_t begin, std::int64_t end, int worker) {
    for (std::int64_t batch = first_batch + begin; batch < first_batch + end; ++batch) {
      const auto rest = std::span(sources_).subspan(batch * kLanes);
      const auto sources = rest.first(std::min<std::size_t>(kLanes, rest.size()));
      const auto [low, high] = std::ranges::minmax(sources);
      const NodeId first = *(std::ranges::upper_bound(component_bounds_, low) - 1);
      const NodeId last = *std::ranges::upper_bound(component_bounds_, high);
      workers.get(worker, problem, incoming, ctx).add_sources(sources, first, last, ctx);
      ctx.advance();
    }
  });
  Buffer<ExactSum> totals(Brandes::num_totals(problem));
  workers.for_each([&](const Brandes& worker) {
    parallel_for(ctx, totals.size(), [&](std::size_t i) { totals[i] += worker.totals()[i]; });
  });
  return totals;
}

Buffer<double> BetweennessPlan::scores(std::span<const ExactSum> totals, Context& ctx) const {
  const PathProblem& problem = reduction_.problem;
  const double per_pair = g_.directed() ? 1 : 0.5;
  if (!problem.on_arcs) {
    Buffer<double> score = reduction_.known;
    for (const auto [original, node] : reduction_.parts) {
      if (node == kNoNode) continue;
      score[original] += totals[node].value() / (problem.copies.empty() ? 1 : problem.copies[node]);
    }
    for (double& value : score) value *= per_pair;
    return score;
  }
  const Csr& g = problem.graph;
  const Csr& incoming = g.transposed(ctx);
  Buffer<NodeId> original(g.num_nodes());
  for (const Reduction::Part& part : reduction_.parts) {
    if (part.node != kNoNode) original[part.node] = part.original;
  }
  const EdgeId mirror_base = g.directed() ? g.num_arcs() : 0;
  Buffer<double> score(g_.num_arcs(), 0);
  parallel_nodes(ctx, g, [&](NodeId u, int /*worker*/) {
    for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
      const NodeId v = g.target(arc);
      ExactSum total = totals[arc];
      total += totals[mirror_base + incoming.find_arc(v, u)];
      const auto [from, to] = reduction_.reversed ? NodePair{v, u} : NodePair{u, v};
      score[g_.find_arc(original[from], original[to])] = per_pair * total.value();
    }
  });
  return score;
}

Buffer<double> betweenness(const Csr& g, const BetweennessQuery& query, Context& ctx) {
  const BetweennessPlan plan(g, query, ctx);
  return plan.scores(plan.run(0, plan.num_batches(), ctx), ctx);
}

Buffer<double> sample_weights(NodeId num_nodes, NodeId count, std::uint64_t seed,
                              Context& /*ctx*/) {
  Buffer<double> weight(num_nodes, 0);
  Random random(seed);
  // Floyd's method: one draw for each node chosen.
  for (NodeId last = num_nodes - count; last < num_nodes; ++last) {
    const NodeId drawn = random.below(last + 1);
    weight[weight[drawn] == 0 ? drawn : last] = static_cast<double>(num_nodes) / count;
  }
  return weight;
}

}  // namespace tiekit
