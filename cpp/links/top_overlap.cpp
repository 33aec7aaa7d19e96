// The exact top k by a neighbourhood score, in O(n + m + k) memory. A pair scores at most the bound
// of either end, so ends are taken in order of falling bound, each is matched against the earlier
// ones through an inverted index, and the search stops when a bound cannot clear the k-th score.
#include "links/overlap.hpp"
#include "links/sparse_sums.hpp"

namespace tiekit {
namespace {

// A node as one end of a pair. In a directed graph each node is a source (side 0) and a target.
struct End {
  double bound;
  NodeId node;
  std::uint32_t side;
};

constexpr auto comes_first = [](const End& a, const End& b) {
  if (a.bound != b.bound) return a.bound > b.bound;
  return a.node != b.node ? a.node < b.node : a.side < b.side;
};

// The ends of one side that have been taken so far, by rank, listed under each of their neighbours.
struct Side {
  Side(const Csr& rows, const Csr& reversed)
      : rows(&rows),
        reversed(&reversed),
        ranks(rows.num_arcs()),
        weights(rows.values().size()),
        filled(rows.num_nodes(), 0),
        rank_of(rows.num_nodes(), kUnranked) {}

  static constexpr std::uint32_t kUnranked = ~0U;

  void take(NodeId v, std::uint32_t rank) {
    rank_of[v] = rank;
    for (EdgeId arc = rows->begin(v); arc < rows->end(v); ++arc) {
      const NodeId z = rows->target(arc);
      const EdgeId at = reversed->begin(z) + filled[z]++;
      ranks[at] = rank;
      if (rows->weighted()) weights[at] = rows->value(arc);
    }
  }

  const Csr* rows;
  const Csr* reversed;
  Buffer<std::uint32_t> ranks;
  Buffer<double> weights;
  Buffer<NodeId> filled;
  Buffer<std::uint32_t> rank_of;
};

class Search {
 public:
  Search(const Csr& g, OverlapKind kind, Context& ctx)
      : g_(g), overlap_(g, kind, ctx), shares_(g.num_nodes()) {
    parallel_for(ctx, g.num_nodes(), [&](NodeId z) {
      const bool between =
          g.directed() ? g.degree(z) > 0 && overlap_.incoming().degree(z) > 0 : g.degree(z) > 1;
      shares_[z] = between ? overlap_.share(z) : 0;
    });
    sides_.emplace_back(g, overlap_.incoming());
    if (g.directed()) sides_.emplace_back(overlap_.incoming(), g);
    ends_.resize(sides_.size() * g.num_nodes());
    for (std::uint32_t side = 0; side < sides_.size(); ++side) bound_ends(side, ctx);
  }

  Links run(std::int64_t k, NodeId first, NodeId last, Context& ctx) {
    BestLinks best(k, kZeroBar);
    PerWorker<BestLinks> found(ctx);
    PerWorker<SparseSums> sums(ctx);
    const std::size_t slots = ends_.size();
    ctx.expect(std::ssize(ends_));
    for (std::size_t done = 0; done < ends_.size();) {
      const std::size_t taken = take_more(done, best.bar().score, ctx);
      const std::int64_t grain = g_.num_arcs() < 2048 ? kGrain : 8 + (taken - done) / 256;
      parallel_ranges(ctx, taken - done, grain, [&](std::size_t from, std::size_t to, int worker) {
        BestLinks& mine = found.get(worker, k, best.bar());
        for (std::size_t rank = done + from; rank < done + to; ++rank) {
          if (ends_[rank].node < first || ends_[rank].node >= last) continue;
          if (rank % 8 == 0) ctx.checkpoint();
          match(rank, sums.get(worker, slots), mine);
        }
        ctx.advance(static_cast<std::int64_t>(to - from));
      });
      found.for_each([&](BestLinks& part) { best.absorb(part); });
      best.trim();
      found.for_each([&](BestLinks& part) { part.restart(best.bar()); });
      done = taken;
    }
    return as_arrays(best.sorted());
  }

 private:
  // A bound adds a pair's terms or larger ones in the same order, so rounding cannot break it.
  void bound_ends(std::uint32_t side, Context& ctx) {
    const Csr& rows = *sides_[side].rows;
    Buffer<double> heaviest(rows.weighted() ? rows.num_nodes() : 0, 0);
    for (NodeId z = 0; z < std::ssize(heaviest); ++z) {
      for (EdgeId arc = rows.begin(z); arc < rows.end(z); ++arc) {
        heaviest[z] = std::max(heaviest[z], rows.value(arc));
      }
    }
    parallel_nodes(ctx, rows, [&](NodeId v, int /*worker*/) {
      double bound = 0;
      for (EdgeId arc = rows.begin(v); arc < rows.end(v); ++arc) {
        const NodeId z = rows.target(arc);
        bound +=
            rows.weighted() ? overlap_.term(shares_[z], rows.value(arc), heaviest[z]) : shares_[z];
      }
      if (overlap_.is_jaccard() && bound > 0) bound = rows.weighted() ? 1 : bound / rows.degree(v);
      ends_[std::size_t{side} * rows.num_nodes() + v] = {bound, v, side};
    });
  }

  // Drops the ends that cannot reach `least`, and ranks and indexes the next batch of the others.
  std::size_t take_more(std::size_t done, double least, Context& ctx) {
    const auto hopeless = [&](const End& end) { return end.bound < least || end.bound == 0; };
    const auto rest = ends_.begin() + static_cast<std::ptrdiff_t>(done);
    ends_.erase(std::remove_if(rest, ends_.end(), hopeless), ends_.end());
    const std::size_t taken = std::min(ends_.size(), 256 + 4 * done);
    const std::span<End> waiting = std::span(ends_).subspan(done);
    if (!std::ranges::is_sorted(waiting, comes_first)) {
      const auto cut = waiting.begin() + static_cast<std::ptrdiff_t>(taken - done);
      std::nth_element(waiting.begin(), cut, waiting.end(), comes_first);
      ctx.checkpoint();
      std::sort(waiting.begin(), cut, comes_first);
    }
    for (std::size_t rank = done; rank < taken; ++rank) {
      if (rank % 1024 == 0) ctx.checkpoint();
      sides_[ends_[rank].side].take(ends_[rank].node, static_cast<std::uint32_t>(rank));
    }
    return taken;
  }

  // How many of the earlier ends could make a pair with this one that clears the bar.
  std::uint32_t partners(std::size_t rank, const Link& bar) const {
    const End& end = ends_[rank];
    if (end.bound < bar.score) return 0;
    if (end.bound > bar.score || end.node <= bar.source) return static_cast<std::uint32_t>(rank);
    // It can only tie, and then its partner needs a small id. This is what tames a star.
    const auto earlier = std::span(ends_).first(rank);
    const End limit{end.bound, bar.source, 1};
    return static_cast<std::uint32_t>(std::ranges::upper_bound(earlier, limit, comes_first) -
                                      earlier.begin());
  }

  void match(std::size_t rank, SparseSums& sums, BestLinks& best) const {
    const std::uint32_t limit = partners(rank, best.bar());
    if (limit == 0) return;
    const NodeId v = ends_[rank].node;
    const bool is_source = ends_[rank].side == 0;
    const Csr& rows = *sides_[ends_[rank].side].rows;
    const Side& other = is_source ? sides_.back() : sides_.front();
    std::int64_t terms = 0;
    for (const NodeId z : rows.neighbors(v)) terms += other.filled[z];
    sums.start(terms, 0, limit);
    for (EdgeId arc = rows.begin(v); arc < rows.end(v); ++arc) {
      const NodeId z = rows.target(arc);
      const EdgeId list = other.reversed->begin(z);
      const auto ranks = std::span<const std::uint32_t>(other.ranks).subspan(list, other.filled[z]);
      const double share = shares_[z];
      if (rows.weighted()) {
        const double* const weights = other.weights.data() + list;
        sums.add(ranks,
                 [&](std::size_t i) { return overlap_.term(share, rows.value(arc), weights[i]); });
      } else {
        sums.add(ranks, [share](std::size_t) { return share; });
      }
    }
    const auto drop = [&](NodeId u) {
      if (other.rank_of[u] < limit) sums.drop(other.rank_of[u]);
    };
    drop(v);
    std::ranges::for_each(rows.neighbors(v), drop);
    // A Jaccard sum is divided by at least this end's size; the margin is for rounding.
    const double scale = overlap_.is_jaccard() ? rows.row_sum(v) * (1 - 1e-9) : 1;
    sums.drain(best.bar().score * scale, [&](std::uint32_t partner, double sum) {
      const NodeId u = ends_[partner].node;
      const NodeId x = is_source ? v : u;
      const NodeId y = is_source ? u : v;
      best.offer(listed(g_, overlap_.score(sum, x, y), x, y));
    });
  }

  const Csr& g_;
  Overlap overlap_;
  Buffer<double> shares_;
  std::vector<Side> sides_;
  Buffer<End> ends_;
};

}  // namespace

Links top_overlap(const Csr& g, OverlapKind kind, std::int64_t k, NodeId first, NodeId last,
                  Context& ctx) {
  // Ranking a node costs about as much as following this many paths of two arcs.
  constexpr EdgeId kPathsPerNode = 32;
  const Csr& incoming = g.transposed(ctx);
  const EdgeId paths =
      sum_over_nodes(ctx, g, [&](NodeId z) { return EdgeId{g.degree(z)} * incoming.degree(z); });
  if (paths <= kPathsPerNode * g.num_nodes()) {
    return top_overlap_by_scanning(g, kind, k, first, last, ctx);
  }
  return Search(g, kind, ctx).run(k, first, last, ctx);
}

}  // namespace tiekit
