#include "community/label_propagation.hpp"

#include "community/grouping.hpp"
#include "community/patches.hpp"
#include "community/replicas.hpp"
#include "community/singletons.hpp"
#include "community/sweeps.hpp"
#include "core/groups.hpp"
#include "traversal/tied_part.hpp"

namespace tiekit::community {
namespace {

// Too few for one label to flood a chain.
constexpr std::int64_t kDriftRounds = 8;

struct Labels {
  Buffer<NodeId> of;

  NodeId num_nodes() const { return static_cast<NodeId>(of.size()); }
  void move(NodeId v, NodeId label) { of[v] = label; }
};

struct Move {
  NodeId target;
  float lead;
};

Labelling finish(Buffer<NodeId> labels) {
  Buffer<NodeId> membership = labels;
  Buffer<NodeId> origins(renumber_groups(membership));
  for (std::size_t v = 0; v < labels.size(); ++v) origins[membership[v]] = labels[v];
  return {std::move(membership), std::move(origins)};
}

// What a node does when its own label is among the heaviest around it.
enum class OnTie {
  kKeep,
  kRank,
  kRankIfAllEqual,  // And otherwise it keeps its label.
};

// Among the heaviest labels around v, the one of largest rank(label); ranks are distinct.
template <class W, class Rank>
[[gnu::always_inline]] inline Move heaviest_label(const Ties<W>& ties, NodeId v,
                                                  const NodeId* labels, OnTie on_tie, Rank rank,
                                                  Tally<W>& tally) {
  tally.add(ties, v, [labels](NodeId u) { return labels[u]; });
  const W own = on_tie != OnTie::kRank ? tally.take(labels[v]) : 0;
  NodeId best = kNoNode;
  std::uint32_t best_rank = 0;
  W most = 0;
  W second = 0;
  W least = own;
  tally.drain([&](NodeId label, W weight) {
    const std::uint32_t place = rank(label);
    const NodeId wins =
        -static_cast<NodeId>((weight > most) | ((weight == most) & (place > best_rank)));
    best ^= (best ^ label) & wins;
    best_rank ^= (best_rank ^ place) & wins;
    second = std::max(second, std::min(most, weight));
    most = std::max(most, weight);
    least = std::min(least, weight > 0 ? weight : own);
  });
  // A gain the size of rounding could go round in circles.
  bool stays = std::is_integral_v<W> ? most <= own : most <= own * (1 + 1e-12);
  double lead = stays ? own - most : most - std::max(second, own);
  if (on_tie == OnTie::kRankIfAllEqual) {
    stays &= (least != most) | (own != most) | (best_rank <= rank(labels[v]));
    lead -= 1;  // Being drawn level is reason enough to look again.
  }
  return {stays ? kNoNode : best, static_cast<float>(std::min(lead, 1e9))};
}

template <class W>
Buffer<NodeId> order_by_color(const Ties<W>& ties, Context& ctx) {
  Buffer<NodeId> degrees(ties.num_nodes());
  for (NodeId v = 0; v < ties.num_nodes(); ++v) {
    degrees[v] = static_cast<NodeId>(std::min<EdgeId>(ties.degree(v), kMaxNodes - 1));
  }
  const NodeId uncolored = ties.num_nodes();
  Buffer<NodeId> color(ties.num_nodes(), uncolored);
  Buffer<NodeId> barred_for(ties.num_nodes() + 1, kNoNode);
  for (const NodeId v : falling_order(degrees, ctx)) {
    ctx.checkpoint();
    ties.for_each(v, [&](NodeId u, W /*weight*/) { barred_for[color[u]] = v; });
    for (color[v] = 0; barred_for[color[v]] == v;) ++color[v];
  }
  const Grouping colors(color, ctx);
  return {colors.all_nodes().begin(), colors.all_nodes().end()};
}

// Lets each of `nodes` sleep while at least half its ties lead to its own label.
template <class W>
void rest_if_secure(const Ties<W>& ties, std::span<const NodeId> nodes, const NodeId* labels,
                    Sweeps<W>& sweeps, Context& ctx) {
  parallel_for(ctx, nodes.size(), [&](std::size_t i) {
    const NodeId v = nodes[i];
    int lead = 0;
    ties.for_each(v, [&](NodeId u, W /*weight*/) { lead += labels[u] == labels[v] ? 1 : -1; });
    if (lead >= 0) sweeps.rest(v, lead);
  });
}

// Two sparse neighbours in one batch would otherwise trade labels, round after round.
template <class W>
bool has_left(const Ties<W>& ties, NodeId v, const NodeId* labels, NodeId label) {
  constexpr EdgeId kSparse = 8;
  if (ties.degree(v) > kSparse) return false;
  bool found = false;
  ties.for_each(v, [&](NodeId u, W /*weight*/) { found |= labels[u] == label; });
  return !found;
}

Buffer<NodeId> random_order_labels(const Csr& g, std::int64_t rounds, bool grows,
                                   std::uint64_t seed, Context& ctx) {
  return with_ties(g, ctx, [&]<class W>(const Ties<W>& ties) {
    Random random(seed);
    Sweeps<W> sweeps(ties, random, ctx);
    Tallies<W> tallies(ties, ctx);
    Buffer<NodeId> start = singletons(ties.num_nodes());
    const Buffer<NodeId> patched =
        grows ? grow_patches(ties, sweeps.order(), start, ctx) : Buffer<NodeId>();
    Buffer<std::uint8_t> in_patch(ties.num_nodes(), 0);
    for (const NodeId v : patched) {
      in_patch[v] = 1;
      sweeps.rest(v, 0);
    }
    Replicas<Labels> labels({std::move(start)}, ctx);
    for (std::int64_t round = 0; round < rounds; ++round) {
      const std::uint64_t salt = random.bits();
      const bool may_drift = grows && round > 0 && round <= kDriftRounds;
      const auto proposer = [&](int worker) {
        return [&, salt, round, may_drift, worker, of = labels.get(worker).of.data(),
                &tally = tallies.get(worker)](NodeId v) {
          const bool drifts = may_drift && in_patch[v] == 0;
          // Ranks that last let a label run along a chain, where fresh draws would only wander.
          const auto key = static_cast<std::uint32_t>(mix_bits(drifts ? seed : salt + v));
          const auto rank = [key](NodeId label) { return (label ^ key) * 0x9e3779b1U; };
          const OnTie on_tie = drifts ? OnTie::kRankIfAllEqual : OnTie::kKeep;
          const Move move = heaviest_label(ties, v, of, on_tie, rank, tally);
          if (move.target != kNoNode && round > 0) sweeps.wake_around(v, of, move.target, worker);
          return move;
        };
      };
      const auto apply = [&](NodeId v, const Move& move) {
        if (grows || !has_left(ties, v, labels.master().of.data(), move.target))
          labels.move(v, move.target);
        sweeps.wake(v);  // The neighbours that it followed may have left in the same batch.
      };
      if (!sweeps.round(ctx, proposer, apply) && round > 0) break;
      if (round > 0) continue;
      sweeps.wake_all();
      rest_if_secure(ties, patched, labels.master().of.data(), sweeps, ctx);
    }
    return labels.take().of;
  });
}

}  // namespace

Labelling propagate_randomly(const Csr& g, std::int64_t rounds, bool grows, std::uint64_t seed,
                             Context& ctx) {
  const auto tied = TiedPart::if_small(g, ctx);
  if (!tied) return finish(random_order_labels(g, rounds, grows, seed, ctx));
  const Buffer<NodeId> labels = random_order_labels(tied->graph(), rounds, grows, seed, ctx);
  Buffer<NodeId> membership = tied->with_isolates(labels);
  Buffer<NodeId> origins(g.num_nodes());
  NodeId count = 0;
  NodeId done = 0;
  const auto list_isolates_until = [&](NodeId end) {
    std::iota(origins.begin() + count, origins.begin() + count + (end - done), done);
    count += end - done;
    done = end + 1;
  };
  const auto nodes = tied->nodes();
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    list_isolates_until(nodes[i]);
    if (membership[nodes[i]] == count) origins[count++] = nodes[labels[i]];
  }
  list_isolates_until(g.num_nodes());
  origins.resize(count);
  return {std::move(membership), std::move(origins)};
}

Labelling propagate_together(const Csr& g, std::int64_t rounds, Context& ctx) {
  return with_ties(g, ctx, [&]<class W>(const Ties<W>& ties) {
    Tallies<W> tallies(ties, ctx);
    Buffer<NodeId> now = singletons(ties.num_nodes());
    Buffer<NodeId> before = now;
    Buffer<NodeId> next(now.size());
    ctx.expect(rounds);
    for (std::int64_t round = 1; rounds == 0 || round <= rounds; ++round) {
      const auto update = [&](NodeId v, int worker) {
        const auto rank = [](NodeId label) { return ~static_cast<std::uint32_t>(label); };
        const NodeId label =
            heaviest_label(ties, v, now.data(), OnTie::kRank, rank, tallies.get(worker)).target;
        next[v] = label == kNoNode ? now[v] : label;
      };
      parallel_nodes(ctx, g, update, kGrain / 4);
      const bool repeats = next == before;
      std::swap(before, now);
      std::swap(now, next);
      if (repeats) return finish(std::move(rounds > 0 && (rounds - round) % 2 == 1 ? before : now));
      ctx.advance();
    }
    return finish(std::move(now));
  });
}

Labelling propagate_by_color(const Csr& g, std::int64_t rounds, Context& ctx) {
  return with_ties(g, ctx, [&]<class W>(const Ties<W>& ties) {
    const Buffer<NodeId> order = order_by_color(ties, ctx);
    Buffer<NodeId> labels = singletons(ties.num_nodes());
    Tally<W> tally(ties.num_nodes());
    const auto rank = [](NodeId label) { return static_cast<std::uint32_t>(label); };
    Buffer<std::uint8_t> has_news(ties.num_nodes(), 1);
    for (bool changed = true; changed && rounds > 0; --rounds) {
      changed = false;
      for (const NodeId v : order) {
        if (v % 64 == 0) ctx.checkpoint();
        if (std::exchange(has_news[v], 0) == 0) continue;
        const NodeId label =
            heaviest_label(ties, v, labels.data(), OnTie::kKeep, rank, tally).target;
        if (label == kNoNode) continue;
        labels[v] = label;
        changed = true;
        ties.for_each(v, [&](NodeId u, W /*weight*/) { has_news[u] = 1; });
      }
    }
    return finish(std::move(labels));
  });
}

}  // namespace tiekit::community
