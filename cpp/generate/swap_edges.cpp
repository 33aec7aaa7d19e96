// Degree-preserving rewiring (Maslov and Sneppen, Science 296, 2002). Refused swaps count as steps,
// which makes the uniform distribution the chain's limit. Arcs also trade targets in threes: swaps
// of two cannot reverse a 3-cycle (Rao, Jana and Bandyopadhyay, Sankhya A 58, 1996).
#include <array>

#include "generate/drawing.hpp"
#include "generate/generate.hpp"
#include "generate/pair_table.hpp"

namespace tiekit {
namespace {

// Each of kCount edges takes the next one's target.
template <int kCount>
class Trade {
 public:
  void draw(Buffer<NodePair>& edges, bool directed, Random& random) {
    for (NodePair*& edge : edges_) {
      edge = &edges[random.below(edges.size())];
      __builtin_prefetch(edge);
    }
    turn_first_ = !directed && random.below(2) == 0;
  }

  void prefetch(const PairSet& linked) const {
    for (const NodePair pair : proposed()) linked.prefetch(pair);
    for (const NodePair* edge : edges_) linked.prefetch(*edge);
  }

  void attempt(PairSet& linked) const {
    const auto pairs = proposed();
    for (int i = 0; i < kCount; ++i) {
      if (edges_[i] == edges_[(i + 1) % kCount]) return;
      if (pairs[i].source == pairs[i].target || linked.contains(pairs[i])) return;
    }
    for (int i = 0; i < kCount; ++i) {
      linked.erase(*edges_[i]);
      linked.insert(*edges_[i] = pairs[i]);
    }
  }

 private:
  std::array<NodePair, kCount> proposed() const {
    std::array<NodePair, kCount> pairs{};
    for (int i = 0; i < kCount; ++i) pairs[i] = *edges_[i];
    if (turn_first_) std::swap(pairs[0].source, pairs[0].target);
    for (int i = 1; i < kCount; ++i) std::swap(pairs[i - 1].target, pairs[i].target);
    return pairs;
  }

  std::array<NodePair*, kCount> edges_{};
  bool turn_first_ = false;
};

}  // namespace

Buffer<NodePair> swap_edges(std::span<const NodePair> edges, bool directed, std::int64_t attempts,
                            std::uint64_t seed, Context& ctx) {
  Buffer<NodePair> result(edges.begin(), edges.end());
  if (edges.size() < 2) return result;
  PairSet linked(directed, 2 * std::ssize(edges), ctx);
  linked.insert_all(edges, [](NodePair) {});
  Random random(seed);
  // Trades are drawn in batches, so that their cache misses overlap.
  std::array<Trade<2>, 16> batch;
  Trade<3> triple;
  ctx.expect(attempts);
  while (attempts > 0) {
    ctx.checkpoint();
    const auto trades = std::span(batch).first(std::min<std::int64_t>(attempts, std::ssize(batch)));
    for (auto& trade : trades) trade.draw(result, directed, random);
    for (const auto& trade : trades) trade.prefetch(linked);
    for (const auto& trade : trades) trade.attempt(linked);
    // A lone 3-cycle is hit rarely, so the smallest graphs get as many of these as of swaps.
    for (std::size_t i = 0; directed && i < (edges.size() < 64 ? trades.size() : 1); ++i) {
      triple.draw(result, directed, random);
      triple.attempt(linked);
    }
    attempts -= std::ssize(trades);
    ctx.advance(std::ssize(trades));
  }
  return result;
}

}  // namespace tiekit
