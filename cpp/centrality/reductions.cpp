#include "centrality/reductions.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <ranges>

#include "core/build.hpp"
#include "core/random.hpp"
#include "traversal/bfs.hpp"
#include "traversal/blocks.hpp"

namespace tiekit {
namespace {

// Whether u and v have the same neighbours, apart from each other.
bool are_twins(const Csr& g, NodeId u, NodeId v) {
  const auto ours = g.neighbors(u);
  const auto theirs = g.neighbors(v);
  if (ours.size() != theirs.size()) return false;
  for (std::size_t i = 0, j = 0;; ++i, ++j) {
    i += i < ours.size() && ours[i] == v;
    j += j < theirs.size() && theirs[j] == u;
    if (i == ours.size() || j == theirs.size()) return i == ours.size() && j == theirs.size();
    if (ours[i] != theirs[j]) return false;
  }
}

// Each node's first twin among the wanted nodes, which may be itself.
Buffer<NodeId> first_twins(const Csr& g, Context& ctx, auto wanted) {
  const NodeId n = g.num_nodes();
  Buffer<std::uint64_t> hash(n);
  parallel_nodes(ctx, g, [&](NodeId v, int /*worker*/) {
    std::uint64_t sum = 0;
    for (const NodeId u : g.neighbors(v)) sum += mix_bits(u + 1);
    hash[v] = sum;
  });
  struct Slot {
    std::uint64_t hash;
    NodeId node;
  };
  Buffer<Slot> table(std::bit_ceil(3 * hash.size() + 1), {0, kNoNode});
  Buffer<NodeId> first(n);
  for (NodeId v = 0; v < n; ++v) {
    if (v % 4096 == 0) ctx.checkpoint();
    first[v] = v;
    if (g.degree(v) == 0 || !wanted(v)) continue;
    // Linked twins agree once each counts itself among its neighbours.
    for (const std::uint64_t key : {hash[v], hash[v] + mix_bits(v + 1)}) {
      std::size_t at = key & (table.size() - 1);
      while (table[at].node != kNoNode && table[at].hash != key) at = (at + 1) & (table.size() - 1);
      if (table[at].node == kNoNode) {
        table[at] = {key, v};
      } else if (are_twins(g, table[at].node, v)) {
        first[v] = first[table[at].node];
        break;
      }
    }
  }
  return first;
}

}  // namespace

Reduction unreduced(const Csr& g, std::span<const double> source_weight,
                    std::span<const double> target_weight) {
  const auto or_ones = [&](std::span<const double> weight) {
    return weight.empty() ? Buffer<double>(g.num_nodes(), 1)
                          : Buffer<double>(weight.begin(), weight.end());
  };
  Reduction result;
  result.problem.graph = g;
  result.problem.source_weight = or_ones(source_weight);
  result.problem.target_weight = or_ones(target_weight);
  result.known.assign(g.num_nodes(), 0);
  result.parts.resize(g.num_nodes());
  for (NodeId v = 0; v < g.num_nodes(); ++v) result.parts[v] = {v, v};
  return result;
}

Csr without_beaten_arcs(const Csr& g, Context& ctx) {
  // Looking through a hub from a small node would cost more than it saves.
  constexpr EdgeId kWidestLook = 16;
  const double margin = widest_tie(g) * std::accumulate(g.values().begin(), g.values().end(), 0.0);
  Buffer<std::uint8_t> beaten(g.num_arcs());
  PerWorker<Buffer<double>> detours(ctx);
  const auto test_arcs = [&](NodeId u, int worker) {
    Buffer<double>& detour = detours.get(worker, g.num_nodes(), kInfinity);
    for (const NodeId v : g.neighbors(u)) detour[v] = kInfinity;
    for (EdgeId first = g.begin(u); first < g.end(u); ++first) {
      const NodeId via = g.target(first);
      if (g.degree(via) > kWidestLook * g.degree(u)) continue;
      for (EdgeId second = g.begin(via); second < g.end(via); ++second) {
        double& best = detour[g.target(second)];
        best = std::min(best, g.values()[first] + g.values()[second]);
      }
    }
    for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
      beaten[arc] = detour[g.target(arc)] + margin < g.values()[arc];
    }
  };
  parallel_nodes(ctx, g, test_arcs, 1024);
  Buffer<NodePair> pairs;
  Buffer<double> lengths;
  for (NodeId u = 0; u < g.num_nodes(); ++u) {
    if (u % 4096 == 0) ctx.checkpoint();
    for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
      const NodeId v = g.target(arc);
      if (beaten[arc] != 0 || (!g.directed() && (v < u || beaten[g.find_arc(v, u)] != 0))) continue;
      pairs.push_back({u, v});
      lengths.push_back(g.value(arc));
    }
  }
  return build_csr(g.num_nodes(), pairs, lengths, g.directed(), Combine::kMin, ctx);
}

Reduction split_into_blocks(const Csr& g, bool endpoints, Context& ctx) {
  const NodeId n = g.num_nodes();
  const Blocks blocks = find_blocks(g, ctx);
  Buffer<double> subtree(n, 1);
  for (NodeId i = n - 1; i >= 0; --i) {
    const NodeId v = blocks.preorder[i];
    if (blocks.parent[v] != kNoNode) subtree[blocks.parent[v]] += subtree[v];
  }
  Buffer<double> component(n);
  for (const NodeId v : blocks.preorder) {
    component[v] = blocks.parent[v] == kNoNode ? subtree[v] : component[blocks.parent[v]];
  }

  // Node v stays in the block of the edge to its parent, and n + b is the head of block b.
  Reduction result = unreduced(g, {}, {});
  Buffer<double>& weight = result.problem.source_weight;
  for (NodeId b = 0; b < blocks.count(); ++b) {
    const NodeId head = blocks.head(b);
    const double beyond = subtree[blocks.first[b]];
    result.parts.push_back({head, n + b});
    weight.push_back(component[head] - beyond);
    // The head separates this block's side from all but itself and the sides already counted.
    result.known[head] += 2 * beyond * (component[head] - beyond - weight[head]);
    weight[head] += beyond;
  }
  for (NodeId v = 0; endpoints && v < n; ++v) result.known[v] += 2 * (component[v] - 1);
  result.problem.target_weight = weight;

  Buffer<NodePair> edges;
  Buffer<double> lengths;
  for (NodeId u = 0; u < n; ++u) {
    if (u % 4096 == 0) ctx.checkpoint();
    for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
      const NodeId v = g.target(arc);
      if (blocks.rank[v] >= blocks.rank[u]) continue;
      const NodeId b = blocks.block[u];
      edges.push_back({u, blocks.block[v] == b ? v : n + b});
      if (g.weighted()) lengths.push_back(g.value(arc));
    }
  }
  result.problem.graph = build_csr(n + blocks.count(), edges, lengths, false, Combine::kMin, ctx);
  return result;
}

void merge_twins(Reduction& reduction, Context& ctx) {
  PathProblem& problem = reduction.problem;
  const Csr& g = problem.graph;
  const Buffer<NodeId> first = first_twins(g, ctx, [](NodeId /*v*/) { return true; });
  Buffer<double>& weight = problem.source_weight;
  problem.copies.assign(g.num_nodes(), 1);
  Buffer<double> inner_pairs(g.num_nodes(), 0);
  Buffer<NodeId> kept;
  for (NodeId v = 0; v < g.num_nodes(); ++v) {
    const NodeId leader = first[v];
    if (leader == v) {
      kept.push_back(v);
      continue;
    }
    if (g.find_arc(leader, v) == kNoArc) inner_pairs[leader] += 2 * weight[leader] * weight[v];
    weight[leader] += weight[v];
    ++problem.copies[leader];
  }
  problem.target_weight = weight;
  // Twins that are not linked meet through each of their neighbours equally.
  for (const NodeId v : kept) {
    if (inner_pairs[v] == 0) continue;
    for (const NodeId u : g.neighbors(v)) {
      reduction.known[reduction.parts[u].original] += inner_pairs[v] / g.degree(v);
    }
  }
  for (Reduction::Part& part : reduction.parts) part.node = first[part.node];
  keep_nodes(reduction, kept, ctx);
}

void search_the_cheaper_way(Reduction& reduction, Context& ctx) {
  constexpr double kNodeCost = 8;  // In arcs.
  const Csr& g = reduction.problem.graph;
  const Csr& incoming = g.transposed(ctx);
  // Most of the work is on paths through the strong component of the busiest node.
  const NodeId hub = std::ranges::max(std::views::iota(0, g.num_nodes()), {}, [&](NodeId v) {
    return EdgeId{g.degree(v)} * incoming.degree(v);
  });
  const auto nodes_and_work = [&](const Csr& along, const Csr& against) {
    Bfs search(along, &against);
    search.run(hub, ctx);
    double work = 0;
    for (const NodeId v : search.order()) work += along.degree(v) + kNodeCost;
    return std::pair(static_cast<double>(search.order().size()), work);
  };
  const auto [below, work_down] = nodes_and_work(g, incoming);
  const auto [above, work_up] = nodes_and_work(incoming, g);
  reduction.reversed = below * work_up < 0.9 * above * work_down;
  if (!reduction.reversed) return;
  reduction.problem.graph = Csr(incoming);
  reduction.problem.source_weight.swap(reduction.problem.target_weight);
}

void merge_dead_ends(Reduction& reduction, Context& ctx) {
  PathProblem& problem = reduction.problem;
  const Csr& g = problem.graph;
  const Csr& incoming = g.transposed(ctx);
  const auto first_sender = first_twins(g, ctx, [&](NodeId v) { return incoming.degree(v) == 0; });
  const auto first_receiver =
      first_twins(incoming, ctx, [&](NodeId v) { return g.degree(v) == 0; });
  Buffer<NodeId> kept;
  for (NodeId v = 0; v < g.num_nodes(); ++v) {
    if (first_sender[v] != v) {
      problem.source_weight[first_sender[v]] += problem.source_weight[v];
    } else if (first_receiver[v] != v) {
      problem.target_weight[first_receiver[v]] += problem.target_weight[v];
    } else {
      kept.push_back(v);
    }
  }
  if (std::ssize(kept) < g.num_nodes()) keep_nodes(reduction, kept, ctx);
}

void keep_nodes(Reduction& reduction, std::span<const NodeId> nodes, Context& ctx) {
  PathProblem& problem = reduction.problem;
  Buffer<NodeId> renamed(problem.graph.num_nodes(), kNoNode);
  for (NodeId i = 0; i < std::ssize(nodes); ++i) renamed[nodes[i]] = i;
  for (Reduction::Part& part : reduction.parts) {
    if (part.node != kNoNode) part.node = renamed[part.node];
  }
  for (Buffer<double>* values : {&problem.source_weight, &problem.target_weight, &problem.copies}) {
    if (values->empty()) continue;
    Buffer<double> chosen(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) chosen[i] = (*values)[nodes[i]];
    *values = std::move(chosen);
  }
  problem.graph = induced(problem.graph, nodes, ctx);
}

}  // namespace tiekit
