#include "extract/overlaps.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <new>
#include <vector>

#include "core/simd.hpp"

namespace tiekit {
namespace {

constexpr NodeId kActorsPerTask = 32;

struct Partner {
  double score;
  NodeId actor;
};

constexpr auto is_better = [](const Partner& a, const Partner& b) {
  return a.score >= b.score && (a.score > b.score || a.actor < b.actor);
};

// One actor's partners that pass the rule.
class Partners {
 public:
  explicit Partners(const PairRule& rule) : rule_(rule) {}

  void start(NodeId actor) {
    actor_ = actor;
    bar_ = {rule_.least, kMaxNodes};
    kept_.clear();
  }
  // No earlier actor can be a partner.
  NodeId first() const { return rule_.best > 0 ? 0 : actor_ + 1; }

  void offer(NodeId other, double score) {
    if (!is_better({score, other}, bar_) || other == actor_) return;
    kept_.push_back({score, other});
    if (rule_.best > 0 && std::ssize(kept_) > 2 * EdgeId{rule_.best} + 8) trim();
  }

  std::span<const Partner> finish() {
    if (rule_.best > 0 && std::ssize(kept_) > rule_.best) trim();
    if (!std::ranges::is_sorted(kept_, {}, &Partner::actor)) {
      std::ranges::sort(kept_, {}, &Partner::actor);
    }
    return kept_;
  }

 private:
  void trim() {
    std::ranges::nth_element(kept_, kept_.begin() + rule_.best - 1, is_better);
    kept_.resize(rule_.best);
    bar_ = kept_.back();
  }

  PairRule rule_;
  NodeId actor_ = 0;
  Partner bar_{};
  std::vector<Partner> kept_;
};

// Gathers what fill(actor, partners, worker) offers for each actor in [first, last) that is active.
template <class IsActive, class Fill>
ScoredPairs gather(NodeId first, NodeId last, const PairRule& rule, Context& ctx,
                   IsActive is_active, Fill fill) {
  const NodeId grain = std::clamp((last - first) / 64, kActorsPerTask, 32 * kActorsPerTask);
  std::vector<ScoredPairs> parts(ceil_div(last - first, grain));
  std::atomic<EdgeId> total = 0;
  ctx.expect(last - first);
  parallel_ranges(ctx, last - first, grain, [&](NodeId begin, NodeId end, int worker) {
    auto& [pairs, scores] = parts[begin / grain];
    Partners partners(rule);
    pairs.reserve(EdgeId{end - begin} * std::min(rule.best, 16));
    scores.reserve(pairs.capacity());
    for (NodeId actor = first + begin; actor < first + end; ++actor) {
      if (!is_active(actor)) continue;
      ctx.checkpoint();
      partners.start(actor);
      fill(actor, partners, worker);
      if (total + std::ssize(pairs) > rule.max_pairs) throw std::bad_alloc();
      for (const Partner& partner : partners.finish()) {
        pairs.push_back({actor, partner.actor});
        scores.push_back(partner.score);
      }
    }
    total += std::ssize(pairs);
    if (total > rule.max_pairs) throw std::bad_alloc();
    ctx.advance(end - begin);
  });
  ScoredPairs all;
  auto& [pairs, scores] = all;
  pairs.reserve(total);
  scores.reserve(total);
  for (auto& [some_pairs, some_scores] : parts) {
    ctx.checkpoint();
    pairs.insert(pairs.end(), some_pairs.begin(), some_pairs.end());
    scores.insert(scores.end(), some_scores.begin(), some_scores.end());
  }
  return all;
}

// Sums for one actor against all the others; all zero between actors.
template <class Sum>
struct Row {
  explicit Row(NodeId actors) : sums(actors, Sum{}) {}
  std::vector<Sum> sums;
  std::vector<std::span<const NodeId>> touched;
};

// term(own arc, holder's arc) adds to a pair's Sum, unless add_whole(own arc, sums, first partner)
// has done the thing's whole column; score(actor, other, sum) ends the pair.
template <class Sum, class AddWhole, class Term, class Score>
ScoredPairs scan(const Csr& holds, NodeId actors, const PairRule& rule, Context& ctx,
                 AddWhole add_whole, Term term, Score score) {
  const Csr& holders = holds.transposed(ctx);
  PerWorker<Row<Sum>> rows(ctx);
  const auto holds_any = [&](NodeId actor) { return holds.degree(actor) > 0; };
  return gather(0, actors, rule, ctx, holds_any, [&](NodeId actor, Partners& partners, int worker) {
    Row<Sum>& row = rows.get(worker, actors);
    Sum* const sums = row.sums.data();
    const NodeId* const others = holders.targets().data();
    const NodeId first = partners.first();
    EdgeId work = 0;
    row.touched.clear();
    for (EdgeId own = holds.begin(actor); own < holds.end(actor); ++own) {
      if (own % 64 == 0) ctx.checkpoint();
      if (add_whole(own, sums, first)) {
        work += actors;
        continue;
      }
      const NodeId thing = holds.target(own);
      const EdgeId end = holders.end(thing);
      EdgeId arc = holders.begin(thing);
      if (first > 0) arc = std::lower_bound(others + arc, others + end, first) - others;
      row.touched.emplace_back(others + arc, others + end);
      work += end - arc;
      for (const auto own_term = term(own); arc < end; ++arc) sums[others[arc]] += own_term(arc);
    }
    const auto settle = [&](NodeId other) {
      partners.offer(other, score(actor, other, std::exchange(sums[other], Sum{})));
    };
    if (work > (actors - first) / 2) {
      for (NodeId other = first; other < actors; ++other) settle(other);
    } else {
      for (const auto touched : row.touched) std::ranges::for_each(touched, settle);
    }
  });
}

// Most of the work lies in the few things that many hold. Laid out in full they add by vector, and
// the zeros change no bit.
class WholeColumns {
 public:
  WholeColumns(const Csr& holders, NodeId actors)
      : holders_(holders), actors_(actors), start_(holders.num_nodes()) {
    for (NodeId thing = 0; thing < holders.num_nodes(); ++thing) {
      if (!is_common(thing)) continue;
      start_[thing] = std::ssize(values_);
      values_.resize(values_.size() + actors, 0.0);
      for (EdgeId arc = holders.begin(thing); arc < holders.end(thing); ++arc) {
        values_[start_[thing] + holders.target(arc)] = holders.value(arc);
      }
    }
  }

  bool add(NodeId thing, double factor, double* sums, NodeId first) const {
    if (!is_common(thing)) return false;
    const double* const column = &values_[start_[thing]];
    with_simd([=, last = actors_]<SimdLevel>() TIEKIT_INLINE {
      for (NodeId other = first; other < last; ++other) sums[other] += factor * column[other];
    });
    return true;
  }

 private:
  bool is_common(NodeId thing) const { return holders_.degree(thing) > actors_ / 3; }

  const Csr& holders_;
  NodeId actors_;
  // Set for the common things alone.
  Buffer<EdgeId> start_;
  Buffer<double> values_;
};

struct Belief {
  explicit Belief(double p) : mean(p), log_odds(std::log(p / (1 - p))) {}
  double mean;
  double log_odds;
};

struct Agreement {
  double similarity = 0;
  double shared = 0;

  Agreement& operator+=(const Agreement& other) {
    similarity += other.similarity;
    shared += other.shared;
    return *this;
  }
};

// The product is the symmetric Kullback-Leibler divergence of two Bernoulli trials.
Agreement compare(const Belief& a, const Belief& b) {
  return {1 / (1 + (a.mean - b.mean) * (a.log_odds - b.log_odds)), 1};
}

}  // namespace

Csr matrix_arcs(std::span<const EdgeId> offsets, std::span<const NodeId> columns,
                std::span<const double> values, NodeId size, Context& /*ctx*/) {
  Buffer<EdgeId> padded(EdgeId{size} + 1, offsets.back());
  std::ranges::copy(offsets, padded.begin());
  return {std::move(padded), Buffer<NodeId>(columns.begin(), columns.end()),
          Buffer<double>(values.begin(), values.end()), true};
}

ScoredPairs product_pairs(const Csr& holds, NodeId actors, const PairRule& rule, Context& ctx) {
  const Csr& holders = holds.transposed(ctx);
  const WholeColumns whole(holders, actors);
  const auto add_whole = [&](EdgeId own, double* sums, NodeId first) {
    return whole.add(holds.target(own), holds.value(own), sums, first);
  };
  const auto term = [&](EdgeId own) {
    return
        [&holders, factor = holds.value(own)](EdgeId arc) { return factor * holders.value(arc); };
  };
  const auto score = [](NodeId, NodeId, double sum) { return sum; };
  return scan<double>(holds, actors, rule, ctx, add_whole, term, score);
}

ScoredPairs block_pairs(std::span<const double> scores, NodeId first, NodeId actors,
                        const PairRule& rule, Context& ctx) {
  const auto last = static_cast<NodeId>(first + std::ssize(scores) / actors);
  const auto all = [](NodeId) { return true; };
  return gather(first, last, rule, ctx, all, [&](NodeId actor, Partners& partners, int /*worker*/) {
    const double* const row = &scores[EdgeId{actor - first} * actors];
    for (NodeId other = partners.first(); other < actors; ++other)
      partners.offer(other, row[other]);
  });
}

ScoredPairs agreeing_pairs(const Csr& holds, NodeId actors, bool shared_only, const PairRule& rule,
                           Context& ctx) {
  const std::span<const double> means = holds.transposed(ctx).values();
  const std::vector<Belief> beliefs(means.begin(), means.end());
  const auto term = [&](EdgeId own) {
    return [&, mine = Belief(holds.value(own))](EdgeId arc) { return compare(mine, beliefs[arc]); };
  };
  const auto score = [&](NodeId actor, NodeId other, const Agreement& sum) {
    if (sum.shared == 0) return 0.0;
    const double sizes = static_cast<double>(holds.degree(actor)) * holds.degree(other);
    return sum.similarity / (shared_only ? sum.shared : std::sqrt(sizes));
  };
  const auto never_whole = [](EdgeId, Agreement*, NodeId) { return false; };
  return scan<Agreement>(holds, actors, rule, ctx, never_whole, term, score);
}

std::tuple<Buffer<double>, Buffer<double>> belief_overlaps(const Csr& holds,
                                                           std::span<const NodePair> pairs,
                                                           Context& ctx) {
  Buffer<double> similarity(pairs.size());
  Buffer<double> shared(pairs.size());
  parallel_ranges(ctx, std::ssize(pairs), kActorsPerTask, [&](EdgeId begin, EdgeId end, int) {
    for (EdgeId at = begin; at < end; ++at) {
      ctx.checkpoint();
      auto [few, many] = pairs[at];
      if (holds.degree(few) > holds.degree(many)) std::swap(few, many);
      Agreement sum;
      for (EdgeId arc = holds.begin(few); arc < holds.end(few); ++arc) {
        const EdgeId twin = holds.find_arc(many, holds.target(arc));
        if (twin != kNoArc) sum += compare(Belief(holds.value(arc)), Belief(holds.value(twin)));
      }
      similarity[at] = sum.similarity;
      shared[at] = sum.shared;
    }
  });
  return {std::move(similarity), std::move(shared)};
}

}  // namespace tiekit
