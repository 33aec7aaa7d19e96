// Keeping the k best of a stream of scored pairs. The order is total (score, then smaller ids), so
// partial results merge to one answer however the work was split.
#pragma once

#include <algorithm>
#include <span>
#include <tuple>
#include <vector>

#include "core/csr.hpp"

namespace tiekit {

struct Link {
  double score;
  NodeId source;
  NodeId target;
};

using Links = std::tuple<Buffer<NodePair>, Buffer<double>>;

inline constexpr auto ranks_before = [](const Link& a, const Link& b) {
  if (a.score != b.score) return a.score > b.score;
  return a.source != b.source ? a.source < b.source : a.target < b.target;
};

// Bars that every positive score clears, and that every score clears.
inline constexpr Link kZeroBar{0, kNoNode, kNoNode};
inline constexpr Link kNoBar{-kInfinity, kMaxNodes, kMaxNodes};

// A pair as it is listed: the smaller id first, unless the graph is directed.
inline Link listed(const Csr& g, double score, NodeId x, NodeId y) {
  return g.directed() || x < y ? Link{score, x, y} : Link{score, y, x};
}

inline bool is_absent(const Csr& g, NodeId x, NodeId y) {
  return x != y && g.find_arc(x, y) == kNoArc;
}

class BestLinks {
 public:
  BestLinks(std::int64_t k, Link bar) : k_(k), bar_(bar) {}

  // Nothing that ranks after this can be among the best.
  const Link& bar() const { return bar_; }
  bool admits(const Link& link) const { return ranks_before(link, bar_); }

  void offer(const Link& link) {
    if (!admits(link)) return;
    links_.push_back(link);
    if (std::ssize(links_) >= 2 * k_) trim();
  }

  // Cuts down to k, which raises the bar.
  void trim();
  // Takes over the other's links.
  void absorb(BestLinks& other);
  void restart(Link bar) {
    links_.clear();
    bar_ = bar;
  }
  // Best first.
  std::vector<Link>& sorted();

 private:
  std::int64_t k_;
  Link bar_;
  std::vector<Link> links_;
};

void write_links(std::span<const Link> links, Links& arrays, std::size_t at);
Links as_arrays(std::span<const Link> links);

// The k best of what the workers found, best first.
Links best_of_all(PerWorker<BestLinks>& found, std::int64_t k);

// Fills `links`, which holds every positive pair out of the sources from `first` to `last`, up to k
// with absent pairs at score 0. With `once`, only targets above their source count.
void pad_with_zeros(const Csr& g, NodeId first, NodeId last, bool once, std::int64_t k,
                    std::vector<Link>& links, Context& ctx);

// The k best of partial results, best first. `pad` says that they left out the zeros.
Links merge_links(const Csr& g, std::span<const NodePair> pairs, std::span<const double> scores,
                  std::int64_t k, bool pad, Context& ctx);

// The k best absent links of each source in turn. fill(i, worker, best) offers those of sources[i]
// that clear `bar`; zeros make up for any shortage.
template <class Fill>
Links best_of_each(const Csr& g, std::span<const NodeId> sources, std::int64_t k, Link bar,
                   Context& ctx, Fill fill) {
  std::vector<std::int64_t> starts{0};
  starts.reserve(sources.size() + 1);
  for (const NodeId x : sources) {
    if (starts.size() % kGrain == 0) ctx.checkpoint();
    starts.push_back(starts.back() + std::min<std::int64_t>(k, g.num_nodes() - 1 - g.degree(x)));
  }
  Links all{Buffer<NodePair>(starts.back()), Buffer<double>(starts.back())};
  PerWorker<BestLinks> kept(ctx);
  ctx.expect(std::ssize(sources));
  parallel_ranges(ctx, sources.size(), 32, [&](std::size_t begin, std::size_t end, int worker) {
    BestLinks& best = kept.get(worker, k, bar);
    for (std::size_t i = begin; i < end; ++i) {
      ctx.checkpoint();
      best.restart(bar);
      fill(i, worker, best);
      std::vector<Link>& links = best.sorted();
      pad_with_zeros(g, sources[i], sources[i] + 1, false, k, links, ctx);
      write_links(links, all, starts[i]);
    }
    ctx.advance(static_cast<std::int64_t>(end - begin));
  });
  return all;
}

}  // namespace tiekit
