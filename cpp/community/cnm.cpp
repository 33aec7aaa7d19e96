#include "community/cnm.hpp"

#include <bit>

#include "community/flat_rows.hpp"
#include "community/kinetic_row.hpp"
#include "community/max_tree.hpp"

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
  // Takes over the communities that the flat rows have reached, and frees those rows.
  Greedy(const Csr& g, FlatRows start, Context& ctx)
      : ctx_(ctx),
        communities_(g.num_nodes()),
        queue_(g.num_nodes()),
        resolution_(start.resolution()) {
    const EdgeId most = g.directed() ? g.num_arcs() : g.num_arcs() / 2;
    if (most > kMaxNodes) throw std::length_error("cnm takes up to 2^31 edges; use leiden");
    pairs_.reserve(most);
    bucket_bits_ = 64 - std::countl_zero(static_cast<std::uint64_t>(most) | 1);
    buckets_.assign(std::size_t{1} << bucket_bits_, kNoPair);
    for (NodeId c = 0; c < g.num_nodes(); ++c) {
      communities_[c].tree_name = start.name(c);
      communities_[c].volume = start.volume(c);
      for (const auto [reward, other] : start.neighbors(c)) {
        if (c < other) add_pair(c, other, reward);
      }
    }
  }

  void merge_all(MergeLog& log, bool directed) {
    fill_rows(directed);
    while (queue_.largest() > -kInfinity) {
      const NodeId c = queue_.top(log.tie_draw());
      const Candidate best = settle(c);
      const double gain = best.gain(communities_[c].volume);
      if (best.pair == kNoPair || gain < queue_.largest()) continue;
      const auto [a, b] = pairs_[best.pair].ends;
      const NodeId name = log.add(communities_[a].tree_name, communities_[b].tree_name, gain);
      communities_[merge(a, b)].tree_name = name;
      ctx_.advance();
    }
  }

 private:
  void tick() {
    if (++steps_ % 1024 == 0) ctx_.checkpoint();
  }

  void add_pair(NodeId a, NodeId b, double reward) {
    tick();
    const auto p = static_cast<PairId>(pairs_.size());
    pairs_.push_back({reward, {a, b}, {}, kNoPair, 0, 0});
    enlist(p, 0);
    enlist(p, 1);
    chain(p);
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
  double resolution_;
  std::uint64_t steps_ = 0;
};

}  // namespace

std::tuple<Buffer<NodePair>, NodeId> cnm(const Csr& g, double resolution, Context& ctx) {
  MergeLog log{g.num_nodes(), {}};
  log.merges.reserve(g.num_nodes());
  ctx.expect(g.num_nodes());
  if (FlatRows rows(g, resolution, ctx); !rows.merge_all(log)) {
    Greedy rest(g, std::move(rows), ctx);
    rest.merge_all(log, g.directed());
  }
  return {std::move(log.merges), log.gainful};
}

}  // namespace tiekit::community
