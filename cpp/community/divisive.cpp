#include "community/divisive.hpp"

#include <cmath>
#include <map>

#include "centrality/betweenness.hpp"
#include "community/pieces.hpp"
#include "community/singletons.hpp"
#include "core/groups.hpp"
#include "core/random.hpp"
#include "core/union_find.hpp"
#include "traversal/components.hpp"

namespace tiekit::community {
namespace {

constexpr double kTie = 1e-9;

// Betweenness counts its own progress, which would restart the caller's with each edge.
Context without_progress(Context& ctx, int threads) {
  return Context(threads, [&ctx](double /*done*/) { ctx.checkpoint(); });
}

// Of a small undirected graph as it stands: rearranging it first would take as long as the search.
Buffer<double> unplanned_betweenness(const Csr& g, Context& ctx) {
  const NodeId n = g.num_nodes();
  const PathProblem problem{g, Buffer<double>(n, 1), Buffer<double>(n, 1), {}, true};
  const Buffer<NodeId> sources = singletons(n);
  PerWorker<Brandes> workers(ctx);
  // This runs once for each edge, so a short search is not worth waiting for another thread.
  const bool is_short = n * g.num_arcs() < 5 * kGrain;
  const EdgeId grain = is_short ? n : kLanes * (1 + 2048 / g.num_arcs());
  parallel_ranges(ctx, n, grain, [&](NodeId first, NodeId end, int worker) {
    for (; first < end; first += kLanes) {
      const auto batch = std::span(sources).subspan(first, std::min<NodeId>(kLanes, end - first));
      workers.get(worker, problem, g, ctx).add_sources(batch, 0, n, ctx);
    }
  });
  Buffer<EdgeId> mirror(g.offsets().begin(), g.offsets().end());
  Buffer<double> scores(g.num_arcs());
  for (NodeId u = 0; u < n; ++u) {
    for (EdgeId arc = mirror[u]; arc < g.end(u); ++arc) {
      const EdgeId back = mirror[g.target(arc)]++;
      ExactSum total;
      workers.for_each(
          [&](const Brandes& worker) { (total += worker.totals()[arc]) += worker.totals()[back]; });
      scores[arc] = scores[back] = total.value() / 2;
    }
  }
  return scores;
}

Buffer<double> hop_betweenness(const Csr& g, std::span<const double> sources, Context& ctx) {
  if (sources.empty() && !g.directed() && g.num_nodes() <= 256)
    return unplanned_betweenness(g.with_values({}), ctx);
  const Buffer<double> targets(sources.size(), 1);
  return betweenness(g.with_values({}),
                     {.on_arcs = true, .source_weight = sources, .target_weight = targets}, ctx);
}

// The edges whose score is the highest, in order, and that score.
std::pair<std::vector<NodePair>, double> highest(const Csr& g, std::span<const double> scores) {
  const double most = std::ranges::max(scores);
  std::vector<NodePair> edges;
  for (NodeId u = 0; u < g.num_nodes(); ++u) {
    for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
      if (scores[arc] >= most * (1 - kTie) && (g.directed() || u < g.target(arc))) {
        edges.push_back({u, g.target(arc)});
      }
    }
  }
  return {std::move(edges), most};
}

Csr without_edge(const Csr& g, NodePair edge) {
  Buffer<EdgeId> offsets(g.offsets().begin(), g.offsets().end());
  Buffer<NodeId> targets(g.targets().begin(), g.targets().end());
  Buffer<double> values(g.values().begin(), g.values().end());
  const auto erase = [&](NodeId u, NodeId v) {
    const EdgeId arc = g.find_arc(u, v);
    targets.erase(targets.begin() + arc);
    if (g.weighted()) values.erase(values.begin() + arc);
    for (EdgeId& offset : std::span(offsets).subspan(u + 1)) --offset;
  };
  // The later arc goes first, so that the earlier keeps its place.
  if (!g.directed()) erase(edge.target, edge.source);
  erase(edge.source, edge.target);
  return {std::move(offsets), std::move(targets), std::move(values), g.directed()};
}

// The components that still have edges, each filed under its highest edge.
class Agenda {
 public:
  struct Entry {
    Piece piece;
    NodePair edge;
    double score;
  };

  bool empty() const { return entries_.empty(); }
  Entry take() { return std::move(entries_.extract(entries_.begin()).mapped()); }

  void add(Piece piece, Context& ctx) {
    ctx.checkpoint();
    Buffer<double> scores = hop_betweenness(piece.graph, {}, ctx);
    for (std::size_t arc = 0; arc < piece.graph.values().size(); ++arc) {
      const double weight = piece.graph.values()[arc];
      scores[arc] = weight > 0 ? scores[arc] / weight : kInfinity;
    }
    const auto [edges, score] = highest(piece.graph, scores);
    const Key key{-std::round(std::log(score) / kTie), piece.nodes[edges[0].source]};
    entries_.emplace(key, Entry{std::move(piece), edges[0], score});
  }

 private:
  using Key = std::pair<double, NodeId>;
  std::map<Key, Entry> entries_;
};

// Undoes the splits, last first. What was never split forms the lowest level.
std::pair<Buffer<NodePair>, Buffer<NodeId>> merge_tree(NodeId n, Agenda& unsplit,
                                                       std::span<const NodePair> splits) {
  UnionFind groups(n);
  Buffer<NodeId> name = singletons(n);
  Buffer<NodePair> merges;
  Buffer<NodeId> levels;
  const auto join = [&](NodeId u, NodeId v, NodeId level) {
    const auto [low, high] = std::minmax(name[groups.find(u)], name[groups.find(v)]);
    merges.push_back({low, high});
    levels.push_back(level);
    groups.unite(u, v);
    name[groups.find(u)] = n + static_cast<NodeId>(merges.size()) - 1;
  };
  while (!unsplit.empty()) {
    const Buffer<NodeId> nodes = unsplit.take().piece.nodes;
    for (const NodeId v : std::span(nodes).subspan(1)) join(nodes[0], v, 1);
  }
  for (auto split = splits.rbegin(); split != splits.rend(); ++split) {
    join(split->source, split->target, levels.empty() ? 1 : levels.back() + 1);
  }
  return {std::move(merges), std::move(levels)};
}

// Removes edges until the piece splits, and returns its parts; none if it is a community.
std::optional<std::vector<Piece>> tyler_split(Piece& piece, NodeId samples, Random& random,
                                              Context& ctx) {
  constexpr NodeId kSmallestToSplit = 6;
  const NodeId n = piece.size();
  while (n >= kSmallestToSplit) {
    ctx.checkpoint();
    const Buffer<double> sources =
        samples < n ? sample_weights(n, samples, random.bits(), ctx) : Buffer<double>();
    const auto [edges, score] = highest(piece.graph, hop_betweenness(piece.graph, sources, ctx));
    if (score <= (n - 1) * (1 + kTie)) break;
    const NodePair edge = edges[random.below(edges.size())];
    piece.graph = without_edge(piece.graph, edge);
    const Buffer<NodeId> component = weak_components(piece.graph, ctx);
    if (component[edge.source] != component[edge.target]) return divide(piece, component, ctx);
  }
  return std::nullopt;
}

}  // namespace

std::tuple<Buffer<NodePair>, Buffer<NodeId>, Buffer<NodePair>, Buffer<double>> girvan_newman(
    const Csr& g, NodeId count, Context& ctx) {
  Context inner = without_progress(ctx, ctx.threads());
  Buffer<NodeId> component = weak_components(g, ctx);
  NodeId groups = renumber_groups(component);
  Agenda agenda;
  for (Piece& piece : divide(whole(g), component, ctx)) agenda.add(std::move(piece), inner);
  Buffer<NodePair> removed;
  Buffer<double> scores;
  Buffer<NodePair> splits;
  ctx.expect(g.directed() ? g.num_arcs() : g.num_arcs() / 2);
  while (groups < count && !agenda.empty()) {
    auto [piece, edge, score] = agenda.take();
    removed.push_back({piece.nodes[edge.source], piece.nodes[edge.target]});
    scores.push_back(score);
    ctx.advance();
    piece.graph = without_edge(piece.graph, edge);
    component = weak_components(piece.graph, inner);
    if (component[edge.source] == component[edge.target]) {
      agenda.add(std::move(piece), inner);
      continue;
    }
    ++groups;
    splits.push_back(removed.back());
    for (Piece& part : divide(piece, component, ctx)) agenda.add(std::move(part), inner);
  }
  auto [merges, levels] = merge_tree(g.num_nodes(), agenda, splits);
  return {std::move(merges), std::move(levels), std::move(removed), std::move(scores)};
}

Buffer<NodeId> tyler_runs(const Csr& g, std::int64_t runs, NodeId samples, std::uint64_t seed,
                          Context& ctx) {
  const std::vector<Piece> components = divide(whole(g), weak_components(g, ctx), ctx);
  Buffer<NodeId> memberships(runs * g.num_nodes());
  ctx.expect(runs);
  parallel_tasks(ctx, runs, [&](std::int64_t run, int /*worker*/) {
    Context inner = without_progress(ctx, 1);
    Random random(seed, run);
    const auto membership = std::span(memberships).subspan(run * g.num_nodes(), g.num_nodes());
    std::iota(membership.begin(), membership.end(), 0);
    for (std::vector<Piece> waiting = components; !waiting.empty();) {
      Piece piece = std::move(waiting.back());
      waiting.pop_back();
      if (auto parts = tyler_split(piece, samples, random, inner)) {
        std::ranges::move(*parts, std::back_inserter(waiting));
      } else {
        for (const NodeId v : piece.nodes) membership[v] = piece.nodes[0];
      }
    }
    renumber_groups(membership);
    ctx.advance();
  });
  return memberships;
}

}  // namespace tiekit::community
