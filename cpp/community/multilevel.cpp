#include "community/multilevel.hpp"

#include <cmath>
#include <deque>

#include "community/coarse_graph.hpp"
#include "community/local_moving.hpp"
#include "community/merge_tree.hpp"
#include "community/refinement.hpp"
#include "community/singletons.hpp"
#include "core/groups.hpp"
#include "core/strength.hpp"
#include "traversal/tied_part.hpp"

namespace tiekit::community {
namespace {

struct Settings {
  bool refine;
  std::int64_t iterations;
  std::int64_t max_levels;
  double tolerance;
  double total_weight;
  std::uint64_t seed;
};

struct Outcome {
  Buffer<NodeId> membership;
  // For each level, the group on the next of each of its nodes.
  std::vector<Buffer<NodeId>> parents;
  double quality = -kInfinity;  // Not measured after a descent.
};

// For progress. Where groups are faint, a level sheds nodes but hardly any arcs.
std::int64_t work_above(NodeId num_nodes) { return std::llround(1000 * std::pow(num_nodes, 0.25)); }

// One run: up from the nodes to the communities and, if it descends, down again.
template <class W, bool kPaired>
class Climb {
 public:
  Climb(const Ties<W>& base, const Masses<kPaired>& masses, const Settings& settings, bool descends,
        Tallies<W>& tallies, Random& random, Context& ctx)
      : base_(base),
        settings_(settings),
        descends_(descends),
        tallies_(tallies),
        random_(random),
        ctx_(ctx) {
    levels_.push_back({std::nullopt, masses.copy(ctx), nullptr});
    outcome_.membership = singletons(base.num_nodes());
  }

  Outcome run(Buffer<NodeId> community) && {
    for (std::int64_t height = 0; height < settings_.max_levels; ++height) {
      Level& level = levels_.back();
      const Ties<W>& ties = ties_of(level);
      level.sweeps = std::make_unique<Sweeps<W>>(ties, random_, ctx_);
      const double gain = move_nodes(level, community);
      const NodeId num_communities = renumber_groups(community);
      if (num_communities == ties.num_nodes()) break;
      Buffer<NodeId> parent = settings_.refine
                                  ? Refinement(ties, level.masses, community, num_communities,
                                               level.sweeps->order(), ctx_)
                                        .run(tallies_, ctx_)
                                  : community;
      const NodeId num_parents = renumber_groups(parent);
      // No two neighbours gain by being together, so the singletons are the better partition.
      if (num_parents == ties.num_nodes()) break;
      Buffer<NodeId> above(num_parents);
      for (NodeId v = 0; v < ties.num_nodes(); ++v) above[parent[v]] = community[v];
      community = std::move(above);
      coarsen(std::move(parent), num_parents);
      // The first level may owe its groups to the starting partition, and not to any gain.
      if (!settings_.refine && height > 0 && gain <= settings_.tolerance * settings_.total_weight) {
        break;
      }
    }
    if (descends_) {
      descend();
    } else {
      outcome_.quality = quality(levels_.back());
    }
    return std::move(outcome_);
  }

 private:
  struct Level {
    std::optional<CoarseGraph<W>> graph;  // None on the lowest level.
    Masses<kPaired> masses;
    std::unique_ptr<Sweeps<W>> sweeps;  // None once the level is given up.
  };

  const Ties<W>& ties_of(const Level& level) const {
    return level.graph ? level.graph->ties() : base_;
  }

  double move_nodes(Level& level, Buffer<NodeId>& community) {
    const Ties<W>& ties = ties_of(level);
    // The last moves of a large level gain less than the next level will from the same time.
    const double size =
        static_cast<double>(ties.num_arcs()) / static_cast<double>(base_.num_arcs());
    const double enough = settings_.total_weight * (ties.num_arcs() < 4096 ? 1e-12 : 1e-4 * size);
    auto [moved, gain] = LocalMoving(ties, level.masses, std::move(community), ctx_)
                             .run(*level.sweeps, tallies_, enough, ctx_);
    community = std::move(moved);
    return gain;
  }

  void coarsen(Buffer<NodeId> parent, NodeId num_parents) {
    Buffer<NodeId>& membership = outcome_.membership;
    for (NodeId& group : membership) group = parent[group];
    const auto nodes = static_cast<NodeId>(parent.size());
    Level& fine = levels_.back();
    Level& coarse = levels_.emplace_back(
        Level{std::nullopt, fine.masses.grouped(parent, num_parents, ctx_), nullptr});
    const EdgeId arcs = ties_of(fine).num_arcs();
    const bool huge = fine.graph && arcs > (EdgeId{1} << 25);
    // Two such levels at once would take more memory than the graph: start again from the graph.
    if (huge && arcs > base_.num_arcs() / 2) fine.graph.reset();
    coarse.graph.emplace(ties_of(fine), fine.graph ? parent : membership, num_parents, tallies_,
                         ctx_);
    if (huge || !descends_) {
      fine.sweeps.reset();
      fine.graph.reset();
    }
    outcome_.parents.push_back(std::move(parent));
    ctx_.advance(work_above(nodes) - work_above(num_parents));
  }

  // Lets the nodes of each level move again, now that the communities are known (Rotta and Noack,
  // J. Exp. Algorithmics 16, 2011).
  void descend() {
    if (outcome_.parents.size() < 2) return;
    Buffer<NodeId> community = singletons(ties_of(levels_.back()).num_nodes());
    for (auto height = std::ssize(outcome_.parents) - 1; height >= 0; --height) {
      levels_.pop_back();
      Buffer<NodeId> below = outcome_.parents[height];
      for (NodeId& group : below) group = community[group];
      community = std::move(below);
      Level& level = levels_.back();
      if (!level.sweeps || height + 1 == std::ssize(outcome_.parents)) continue;
      level.sweeps->wake_all();
      move_nodes(level, community);
    }
    renumber_groups(community);
    outcome_.membership = std::move(community);
  }

  // Of a level's singletons, up to a constant.
  double quality(const Level& level) const {
    const Ties<W>& ties = ties_of(level);
    double loss = 0;
    for (NodeId v = 0; v < ties.num_nodes(); ++v) {
      if (v % 256 == 0) ctx_.checkpoint();
      loss += level.masses.expected(level.masses[v], level.masses[v]);
      ties.for_each(v, [&](NodeId /*u*/, W weight) { loss += weight; });
    }
    return -loss;
  }

  const Ties<W>& base_;
  const Settings& settings_;
  bool descends_;
  Tallies<W>& tallies_;
  Random& random_;
  Context& ctx_;
  std::deque<Level> levels_;
  Outcome outcome_;
};

template <class W, bool kPaired>
Outcome optimize(const Ties<W>& ties, const Masses<kPaired>& masses, Buffer<NodeId> start,
                 const Settings& settings, Context& ctx) {
  Tallies<W> tallies(ties, ctx);
  Random random(settings.seed);
  ctx.expect(work_above(ties.num_nodes()) * std::min<std::int64_t>(settings.iterations, 16));
  Outcome best{.membership = std::move(start), .parents = {}};
  for (std::int64_t i = 0; i < settings.iterations; ++i) {
    // A descent can disconnect a community, so Leiden's must be followed by another run.
    const bool descends = i == 0 && (!settings.refine || settings.iterations > 1);
    Outcome next =
        Climb(ties, masses, settings, descends, tallies, random, ctx).run(best.membership);
    if (i > 0 && next.quality <= best.quality) break;
    best = std::move(next);
  }
  return best;
}

Buffer<double> paired_strengths(const Csr& g, const Buffer<double>& out, Context& ctx) {
  const Buffer<double> in = out_strengths(g.transposed(ctx), ctx);
  Buffer<double> masses(2 * out.size());
  for (std::size_t v = 0; v < out.size(); ++v) {
    masses[2 * v] = out[v];
    masses[2 * v + 1] = in[v];
  }
  return masses;
}

std::tuple<Buffer<NodeId>, Buffer<NodePair>, Buffer<NodeId>> on_every_node(
    const Csr& g, std::span<const double> masses, double resolution,
    std::span<const NodeId> initial, bool refine, std::int64_t iterations, std::int64_t max_levels,
    double tolerance, std::uint64_t seed, Context& ctx) {
  const NodeId n = g.num_nodes();
  Buffer<double> values = out_strengths(g, ctx);
  const double total = std::accumulate(values.begin(), values.end(), 0.0);
  if (total == 0) return {singletons(n), {}, {}};
  const Settings settings{
      refine, iterations, max_levels, tolerance, g.directed() ? total : total / 2, seed};
  const double factor = masses.empty() ? resolution / total : resolution;
  if (!masses.empty()) {
    values = copy_of<double>(masses, ctx);
  } else if (g.directed()) {
    values = paired_strengths(g, values, ctx);
  }
  const std::size_t width = values.size() / n;
  Buffer<NodeId> start =
      initial.empty() ? singletons(n) : Buffer<NodeId>(initial.begin(), initial.end());
  Outcome best = with_ties(g, ctx, [&](const auto& ties) {
    return width == 1 ? optimize(ties, Masses<false>(std::move(values), width, factor),
                                 std::move(start), settings, ctx)
                      : optimize(ties, Masses<true>(std::move(values), width, factor),
                                 std::move(start), settings, ctx);
  });
  auto [merges, heights] = merges_of_levels(best.parents, best.membership, ctx);
  return {std::move(best.membership), std::move(merges), std::move(heights)};
}

}  // namespace

std::tuple<Buffer<NodeId>, Buffer<NodePair>, Buffer<NodeId>> multilevel(
    const Csr& g, std::span<const double> masses, double resolution,
    std::span<const NodeId> initial, bool refine, std::int64_t iterations, std::int64_t max_levels,
    double tolerance, std::uint64_t seed, Context& ctx) {
  const auto run = [&](const Csr& graph, std::span<const double> its_masses) {
    return on_every_node(graph, its_masses, resolution, initial, refine, iterations, max_levels,
                         tolerance, seed, ctx);
  };
  // An isolate that starts alone stays alone.
  const auto tied = initial.empty() ? TiedPart::if_small(g, ctx) : std::nullopt;
  if (!tied) return run(g, masses);
  const auto nodes = tied->nodes();
  Buffer<double> kept;
  for (const NodeId v : nodes) {
    const std::size_t width = masses.size() / g.num_nodes();
    for (const double mass : masses.subspan(v * width, width)) kept.push_back(mass);
  }
  auto [membership, merges, heights] = run(tied->graph(), kept);
  const auto rename = [&, count = tied->graph().num_nodes()](NodeId group) {
    return group < count ? nodes[group] : group - count + g.num_nodes();
  };
  for (NodePair& merge : merges) merge = {rename(merge.source), rename(merge.target)};
  return {tied->with_isolates(membership), std::move(merges), std::move(heights)};
}

}  // namespace tiekit::community
