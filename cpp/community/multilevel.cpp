#include "community/multilevel.hpp"

#include "community/coarse_graph.hpp"
#include "community/local_moving.hpp"
#include "community/merge_tree.hpp"
#include "community/refinement.hpp"
#include "core/groups.hpp"
#include "core/strength.hpp"

namespace tiekit {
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
  double quality = -kInfinity;
};

Buffer<NodeId> singletons(NodeId count) {
  Buffer<NodeId> groups(count);
  std::iota(groups.begin(), groups.end(), 0);
  return groups;
}

template <class W, bool kPaired>
class Climb {
 public:
  Climb(const Ties<W>& base, const Masses<kPaired>& masses, const Settings& settings,
        Tallies<W>& tallies, Context& ctx)
      : base_(base),
        ties_(base),
        masses_(masses),
        settings_(settings),
        tallies_(tallies),
        ctx_(ctx) {
    outcome_.membership = singletons(base.num_nodes());
  }

  Outcome run(Buffer<NodeId> community, Random& random) && {
    for (std::int64_t level = 0; level < settings_.max_levels; ++level) {
      Sweeps<W> sweeps(ties_, random);
      const double gain =
          LocalMoving(ties_, masses_, community).run(sweeps, tallies_, round_tolerance(), ctx_);
      const NodeId num_communities = renumber_groups(community);
      if (num_communities == ties_.num_nodes()) break;
      Buffer<NodeId> parent = settings_.refine
                                  ? Refinement(ties_, masses_, community, num_communities)
                                        .run(sweeps.order(), tallies_, ctx_)
                                  : community;
      const NodeId num_parents = renumber_groups(parent);
      // No two neighbours gain by being together, so the singletons are the better partition.
      if (num_parents == ties_.num_nodes()) break;
      Buffer<NodeId> above(num_parents);
      for (NodeId v = 0; v < ties_.num_nodes(); ++v) above[parent[v]] = community[v];
      community = std::move(above);
      coarsen(std::move(parent), num_parents);
      // The first level may owe its groups to the starting partition, and not to any gain.
      if (!settings_.refine && level > 0 && gain <= settings_.tolerance * settings_.total_weight) {
        break;
      }
    }
    outcome_.quality = quality();
    return std::move(outcome_);
  }

 private:
  // The last moves of a large level gain less than the next level will from the same time.
  double round_tolerance() const {
    constexpr double share = 1e-4;
    const double size =
        static_cast<double>(ties_.num_arcs()) / static_cast<double>(base_.num_arcs() + 1);
    return settings_.total_weight * (ties_.num_arcs() < 4096 ? 1e-12 : share * size);
  }

  void coarsen(Buffer<NodeId> parent, NodeId num_parents) {
    Buffer<NodeId>& membership = outcome_.membership;
    parallel_for(ctx_, base_.num_nodes(), [&](NodeId v) { membership[v] = parent[membership[v]]; });
    masses_ = masses_.grouped(parent, num_parents);
    const EdgeId arcs_before = ties_.num_arcs();
    // Two huge levels at once would take more memory than the graph: start again from the graph.
    if (arcs_before > std::max<EdgeId>(base_.num_arcs() / 2, EdgeId{1} << 25)) {
      coarse_.reset();
      coarse_.emplace(base_, membership, num_parents, tallies_, ctx_);
    } else {
      coarse_ = CoarseGraph<W>(ties_, parent, num_parents, tallies_, ctx_);
    }
    ties_ = coarse_->ties();
    outcome_.parents.push_back(std::move(parent));
    ctx_.advance(arcs_before - ties_.num_arcs());
  }

  // Of the present level's singletons, up to a constant.
  double quality() const {
    double loss = 0;
    for (NodeId v = 0; v < ties_.num_nodes(); ++v) {
      loss += masses_.expected(masses_[v], masses_[v]);
      ties_.for_each(v, [&](NodeId /*u*/, W weight) { loss += weight; });
    }
    return -loss;
  }

  const Ties<W>& base_;
  std::optional<CoarseGraph<W>> coarse_;
  Ties<W> ties_;
  Masses<kPaired> masses_;
  const Settings& settings_;
  Tallies<W>& tallies_;
  Context& ctx_;
  Outcome outcome_;
};

template <class W, bool kPaired>
Outcome optimize(const Ties<W>& ties, const Masses<kPaired>& masses, Buffer<NodeId> start,
                 const Settings& settings, Context& ctx) {
  Tallies<W> tallies(ties, ctx);
  Random random(settings.seed);
  ctx.expect(ties.num_arcs() * std::min<std::int64_t>(settings.iterations, 16));
  Outcome best{.membership = std::move(start), .parents = {}};
  for (std::int64_t i = 0; i < settings.iterations; ++i) {
    Outcome next = Climb(ties, masses, settings, tallies, ctx).run(best.membership, random);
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

MergeRecorder record(NodeId num_nodes, const std::vector<Buffer<NodeId>>& parents, Context& ctx) {
  MergeRecorder recorder(num_nodes);
  Buffer<NodeId> member = singletons(num_nodes);
  for (NodeId level = 0; level < std::ssize(parents); ++level) {
    Buffer<NodeId> first_member;
    for (NodeId v = 0; v < std::ssize(parents[level]); ++v) {
      if (v % kGrain == 0) ctx.checkpoint();
      if (parents[level][v] == std::ssize(first_member)) {
        first_member.push_back(member[v]);
      } else {
        recorder.join(first_member[parents[level][v]], member[v], level + 1);
      }
    }
    member = std::move(first_member);
  }
  return recorder;
}

}  // namespace

std::tuple<Buffer<NodeId>, Buffer<NodePair>, Buffer<NodeId>> multilevel(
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
    values.assign(masses.begin(), masses.end());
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
  MergeRecorder recorder = record(n, best.parents, ctx);
  return {std::move(best.membership), std::move(recorder.merges), std::move(recorder.levels)};
}

}  // namespace tiekit
