#include "community/cnm.hpp"

#include <bit>
#include <cmath>
#include <numeric>

#include "community/kinetic_row.hpp"
#include "community/max_tree.hpp"
#include "core/strength.hpp"

namespace tiekit::community {
namespace {

using PairId = NodeId;
constexpr PairId kNoPair = -1;

// Two linked communities. It is on a list of each, and on a chain of the hash table.
struct Pair {
  double reward;
  NodeId ends[2];  // One is kNoNode once the pair is gone.
  PairId next_of_end[2];
  PairId next_in_bucket;
  NodeId slot : 31;
  std::uint32_t holder_side : 1;

  int side_of(NodeId community) const { return ends[1] == community; }
  NodeId holder() const { return ends[holder_side]; }
};

struct Community {
  Volume volume;
  KineticRow row;
  PairId first_pair = kNoPair;
  NodeId listed = 0;
  NodeId tree_name = 0;
};

class Greedy {
 public:
  Greedy(const Csr& g, double resolution, Context& ctx)
      : ctx_(ctx), communities_(g.num_nodes()), queue_(g.num_nodes()) {
    const Buffer<double> out = out_strengths(g, ctx);
    const Buffer<double> in = g.directed() ? in_strengths(g, ctx) : Buffer<double>();
    const double total = std::accumulate(out.begin(), out.end(), 0.0);
    // A power of two keeps products in range, and whole numbers exact.
    const double scale = total > 0 ? std::ldexp(1.0, std::min(-std::ilogb(total), 1000)) : 1;
    for (NodeId v = 0; v < g.num_nodes(); ++v) {
      communities_[v].tree_name = v;
      communities_[v].volume = {out[v] * scale, (g.directed() ? in[v] : out[v]) * scale};
    }
    resolution_ = g.directed() ? resolution : resolution / 2;
    add_pairs(g, scale, total * scale);
    fill_rows(g.directed());
  }

  std::tuple<Buffer<NodePair>, NodeId> run() {
    Buffer<NodePair> merges;
    NodeId gainful = 0;
    const auto n = static_cast<NodeId>(communities_.size());
    ctx_.expect(n);
    while (queue_.largest() > -kInfinity) {
      const NodeId c = queue_.top();
      const Candidate best = settle(c);
      const double gain = best.gain(communities_[c].volume);
      if (best.pair == kNoPair || gain < queue_.largest()) continue;
      if (gain > 0 && gainful == std::ssize(merges)) ++gainful;
      const auto [a, b] = pairs_[best.pair].ends;
      const auto [low, high] = std::minmax(communities_[a].tree_name, communities_[b].tree_name);
      merges.push_back({low, high});
      communities_[merge(a, b)].tree_name = n + static_cast<NodeId>(merges.size()) - 1;
      ctx_.advance();
    }
    return {std::move(merges), gainful};
  }

 private:
  void tick() {
    if (++steps_ % 1024 == 0) ctx_.checkpoint();
  }

  void add_pairs(const Csr& g, double scale, double total) {
    const EdgeId most = g.directed() ? g.num_arcs() : g.num_arcs() / 2;
    pairs_.reserve(most);
    bucket_bits_ = std::bit_width(static_cast<std::uint64_t>(most) | 1);
    buckets_.assign(std::size_t{1} << bucket_bits_, kNoPair);
    for (NodeId u = 0; u < g.num_nodes(); ++u) {
      for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
        const NodeId v = g.target(arc);
        if (v == u || (v < u && !g.directed())) continue;
        tick();
        const double reward = g.value(arc) * scale * total;
        if (const PairId known = v < u ? find(u, v) : kNoPair; known != kNoPair) {
          pairs_[known].reward += reward;
          continue;
        }
        const auto p = static_cast<PairId>(pairs_.size());
        pairs_.push_back({reward, {u, v}, {}, kNoPair, 0, 0});
        enlist(p, 0);
        enlist(p, 1);
        chain(p);
      }
    }
  }

  void fill_rows(bool directed) {
    Buffer<NodeId> held(communities_.size(), 0);
    for (Pair& pair : pairs_) {
      pair.holder_side = larger_side(pair);
      ++held[pair.holder()];
    }
    for (std::size_t c = 0; c < held.size(); ++c) {
      tick();
      communities_[c].row.reserve(held[c]);
    }
    // Senders and receivers take turns to lead. Kept apart, they meet in few of a row's matches.
    for (int pass = 0; pass < (directed ? 3 : 1); ++pass) {
      for (PairId p = 0; p < std::ssize(pairs_); ++p) {
        tick();
        const Volume& other = communities_[pairs_[p].ends[1 - pairs_[p].holder_side]].volume;
        if (pass == (other.out > other.in) + 2 * (other.out < other.in)) hold(p);
      }
    }
  }

  PairId& bucket(NodeId a, NodeId b) {
    const auto key = static_cast<std::uint64_t>(std::min(a, b)) << 32 | std::max(a, b);
    return buckets_[((key ^ key >> 23) * 0x9e3779b97f4a7c15) >> (64 - bucket_bits_)];
  }

  PairId find(NodeId a, NodeId b) {
    PairId p = bucket(a, b);
    for (; p != kNoPair; p = pairs_[p].next_in_bucket) {
      const int side = pairs_[p].side_of(a);
      if (pairs_[p].ends[side] == a && pairs_[p].ends[1 - side] == b) break;
    }
    return p;
  }

  void chain(PairId p) {
    pairs_[p].next_in_bucket = std::exchange(bucket(pairs_[p].ends[0], pairs_[p].ends[1]), p);
  }

  void unchain(PairId p) {
    PairId* link = &bucket(pairs_[p].ends[0], pairs_[p].ends[1]);
    while (*link != p) link = &pairs_[*link].next_in_bucket;
    *link = pairs_[p].next_in_bucket;
  }

  void enlist(PairId p, int side) {
    Community& community = communities_[pairs_[p].ends[side]];
    pairs_[p].next_of_end[side] = std::exchange(community.first_pair, p);
    ++community.listed;
  }

  int larger_side(const Pair& pair) const {
    return communities_[pair.ends[1]].volume.both() > communities_[pair.ends[0]].volume.both();
  }

  Candidate candidate(PairId p) const {
    const Volume& other = communities_[pairs_[p].ends[1 - pairs_[p].holder_side]].volume;
    return {pairs_[p].reward, {resolution_ * other.out, resolution_ * other.in}, p};
  }

  void announce(NodeId holder, const Candidate& fresh) {
    queue_.raise(holder, fresh.gain(communities_[holder].volume));
  }

  void hold(PairId p) {
    Pair& pair = pairs_[p];
    pair.holder_side = larger_side(pair);
    const Candidate fresh = candidate(p);
    communities_[pair.holder()].row.insert(
        fresh, [&](PairId moved, NodeId slot) { pairs_[moved].slot = slot; });
    announce(pair.holder(), fresh);
  }

  void release(const Pair& pair) { communities_[pair.holder()].row.erase(pair.slot); }

  // Returns c's best merge, and makes its key exact.
  Candidate settle(NodeId c) {
    Community& community = communities_[c];
    Candidate best;
    while (!community.row.empty() && best.pair == kNoPair) {
      tick();
      const NodeId slot = community.row.best(community.volume);
      const PairId p = community.row.at(slot).pair;
      if (const Candidate fresh = candidate(p); fresh.slope == community.row.at(slot).slope) {
        best = fresh;
      } else if (pairs_[p].ends[larger_side(pairs_[p])] == c) {
        community.row.replace(slot, fresh);
      } else {
        release(pairs_[p]);
        hold(p);
      }
    }
    queue_.set(c, best.gain(community.volume));
    return best;
  }

  // Moves the pairs of the community with fewer into the other, and returns the latter.
  NodeId merge(NodeId kept, NodeId gone) {
    if (communities_[kept].listed < communities_[gone].listed) std::swap(kept, gone);
    Community& grown = communities_[kept];
    grown.volume.out += communities_[gone].volume.out;
    grown.volume.in += communities_[gone].volume.in;
    for (PairId next = communities_[gone].first_pair; next != kNoPair;) {
      tick();
      const PairId p = next;
      const int side = pairs_[p].side_of(gone);
      next = pairs_[p].next_of_end[side];
      if (pairs_[p].ends[1 - side] != kNoNode) redirect(p, side, kept);
    }
    communities_[gone].row = {};
    queue_.set(gone, -kInfinity);
    settle(kept);
    return kept;
  }

  void redirect(PairId p, int side, NodeId kept) {
    Pair& pair = pairs_[p];
    const NodeId other = pair.ends[1 - side];
    const bool other_holds = pair.holder() == other;
    unchain(p);
    const PairId twin = other == kept ? kNoPair : find(kept, other);
    if (other != kept && twin == kNoPair) {
      pair.ends[side] = kept;
      enlist(p, side);
      chain(p);
      if (!other_holds) hold(p);
      return;
    }
    if (other_holds) release(pair);
    pair.ends[side] = kNoNode;  // The other end's list drops it when that is next walked.
    if (twin == kNoPair) return;
    pairs_[twin].reward += pair.reward;
    const Candidate fresh = candidate(twin);
    communities_[pairs_[twin].holder()].row.replace(pairs_[twin].slot, fresh);
    announce(pairs_[twin].holder(), fresh);
  }

  Context& ctx_;
  std::vector<Community> communities_;
  MaxTree queue_;  // An upper bound on each community's best gain.
  Buffer<Pair> pairs_;
  Buffer<PairId> buckets_;
  int bucket_bits_ = 1;
  double resolution_ = 1;
  std::uint64_t steps_ = 0;
};

}  // namespace

std::tuple<Buffer<NodePair>, NodeId> cnm(const Csr& g, double resolution, Context& ctx) {
  return Greedy(g, resolution, ctx).run();
}

}  // namespace tiekit::community
