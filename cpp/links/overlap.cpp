#include "links/overlap.hpp"

#include "core/strength.hpp"
#include "links/tally.hpp"

namespace tiekit {
namespace {

// A node's neighbours, and the graph that holds their weights.
struct Row {
  const Csr* g;
  NodeId node;

  std::span<const NodeId> nodes() const { return g->neighbors(node); }
  double weight(const NodeId* at) const { return g->value(at - g->targets().data()); }
};

// Looks for each node of the shorter row in the longer, in doubling steps.
double sum_by_search(const Overlap& overlap, Row shorter, Row longer) {
  double sum = 0;
  const NodeId* at = longer.nodes().data();
  const NodeId* const end = at + longer.nodes().size();
  for (const NodeId& z : shorter.nodes()) {
    std::ptrdiff_t step = 1;
    for (; step < end - at && at[step] < z; step *= 2) at += step;
    at = std::lower_bound(at, at + std::min(step, end - at), z);
    if (at == end) break;
    if (*at == z) sum += overlap.term(overlap.share(z), shorter.weight(&z), longer.weight(at));
  }
  return sum;
}

// Marks one row and scans the other, with no branch to mispredict. A row stays marked while the
// pairs go on sharing it.
class MarkedRow {
 public:
  MarkedRow(NodeId n, bool weighted) : marks_(n, 0), weights_(weighted ? n : 0) {}

  bool holds(Row row) const { return row.nodes().data() == marked_.data() && !marked_.empty(); }

  double sum(const Overlap& overlap, Row marked, Row scanned) {
    if (!holds(marked)) mark(marked);
    if (common_.size() <= marked_.size()) common_.resize(marked_.size() + 1);
    const std::uint8_t* const marks = marks_.data();
    const NodeId** const common = common_.data();
    std::size_t count = 0;
    for (const NodeId& z : scanned.nodes()) {
      common[count] = &z;
      count += marks[z];
    }
    double total = 0;
    for (const NodeId* const z : std::span(common, count)) {
      const double share = overlap.share(*z);
      total += weights_.empty() ? share : overlap.term(share, weights_[*z], scanned.weight(z));
    }
    return total;
  }

 private:
  void mark(Row row) {
    std::uint8_t* const marks = marks_.data();
    for (const NodeId z : marked_) marks[z] = 0;
    marked_ = row.nodes();
    for (const NodeId z : marked_) marks[z] = 1;
    if (weights_.empty()) return;
    for (const NodeId& z : marked_) weights_[z] = row.weight(&z);
  }

  Buffer<std::uint8_t> marks_;
  Buffer<double> weights_;
  std::vector<const NodeId*> common_;
  std::span<const NodeId> marked_;
};

// Calls visit(y, score) for each y from `first` on with a positive score, unless `linked` has it.
template <class Visit>
void scan_two_hops(const Overlap& overlap, const Csr& linked, NodeId x, NodeId first,
                   SparseSums& sums, Visit visit) {
  const Csr& g = overlap.outgoing();
  std::int64_t terms = 0;
  for (const NodeId z : g.neighbors(x)) terms += g.degree(z);
  sums.start(terms, first, g.num_nodes());
  for (EdgeId arc = g.begin(x); arc < g.end(x); ++arc) {
    const NodeId z = g.target(arc);
    const double share = overlap.share(z);
    auto row = g.neighbors(z);
    if (first > 0) row = {std::ranges::lower_bound(row, first), row.end()};
    if (g.weighted()) {
      const double* const weights = g.values().data() + (row.data() - g.targets().data());
      sums.add(row, [&](std::size_t i) { return overlap.term(share, g.value(arc), weights[i]); });
    } else {
      sums.add(row, [share](std::size_t) { return share; });
    }
  }
  sums.drop(x);
  for (const NodeId y : linked.neighbors(x)) sums.drop(y);
  sums.drain(0, [&](NodeId y, double sum) { visit(y, overlap.score(sum, x, y)); });
}

}  // namespace

Overlap::Overlap(const Csr& g, OverlapKind kind, Context& ctx)
    : outgoing_(g), incoming_(g.transposed(ctx)), kind_(kind) {
  if (!g.weighted()) return;
  out_sums_ = out_strengths(outgoing_, ctx);
  in_sums_ = out_strengths(incoming_, ctx);
}

const std::array<double, Overlap::kTabled>& Overlap::inverse_logs() {
  static const auto table = [] {
    std::array<double, kTabled> values{};
    for (std::size_t k = 2; k < kTabled; ++k) values[k] = 1 / std::log(static_cast<double>(k));
    return values;
  }();
  return table;
}

Buffer<double> overlap_scores(const Csr& g, OverlapKind kind, std::span<const NodePair> pairs,
                              Context& ctx) {
  constexpr std::size_t kLopsided = 24;
  const Overlap overlap(g, kind, ctx);
  const bool marks_pay = std::ssize(pairs) > g.num_nodes() / 1024;
  PerWorker<MarkedRow> marks(ctx);
  Buffer<double> scores(pairs.size());
  ctx.expect(std::ssize(pairs));
  parallel_ranges(ctx, pairs.size(), 512, [&](std::size_t begin, std::size_t end, int worker) {
    MarkedRow& marked = marks.get(worker, marks_pay ? g.num_nodes() : 0, g.weighted());
    for (std::size_t i = begin; i < end; ++i) {
      const auto [x, y] = pairs[i];
      Row shorter{&g, x};
      Row longer{&overlap.incoming(), y};
      if (shorter.nodes().size() > longer.nodes().size()) std::swap(shorter, longer);
      if (shorter.nodes().size() > kGrain) ctx.checkpoint();
      double sum = 0;
      if (marked.holds(longer)) {
        sum = marked.sum(overlap, longer, shorter);
      } else if (marks_pay && longer.nodes().size() < kLopsided * shorter.nodes().size()) {
        sum = marked.sum(overlap, shorter, longer);
      } else {
        sum = sum_by_search(overlap, shorter, longer);
      }
      scores[i] = overlap.score(sum, x, y);
    }
    ctx.advance(static_cast<std::int64_t>(end - begin));
  });
  return scores;
}

Links top_overlap_by_scanning(const Csr& g, OverlapKind kind, std::int64_t k, NodeId first,
                              NodeId last, Context& ctx) {
  const Overlap overlap(g, kind, ctx);
  PerWorker<SparseSums> sums(ctx);
  PerWorker<BestLinks> found(ctx);
  ctx.expect(last - first);
  parallel_ranges(ctx, last - first, 1024, [&](NodeId begin, NodeId end, int worker) {
    BestLinks& mine = found.get(worker, k, kZeroBar);
    for (NodeId x = first + begin; x < first + end; ++x) {
      scan_two_hops(overlap, g, x, g.directed() ? 0 : x + 1, sums.get(worker, g.num_nodes()),
                    [&](NodeId y, double score) { mine.offer({score, x, y}); });
    }
    ctx.advance(end - begin);
  });
  BestLinks best(k, kZeroBar);
  found.for_each([&](BestLinks& part) { best.absorb(part); });
  return as_arrays(best.sorted());
}

Links top_overlap_of_each(const Csr& g, OverlapKind kind, std::span<const NodeId> sources,
                          std::int64_t k, Context& ctx) {
  const Overlap overlap(g, kind, ctx);
  PerWorker<SparseSums> sums(ctx);
  const auto fill = [&](std::size_t i, int worker, BestLinks& best) {
    scan_two_hops(overlap, g, sources[i], 0, sums.get(worker, g.num_nodes()),
                  [&](NodeId y, double score) { best.offer({score, sources[i], y}); });
  };
  return best_of_each(g, sources, k, kZeroBar, ctx, fill);
}

Buffer<std::int64_t> tally_overlap(const Csr& g, OverlapKind kind, const Csr& linked,
                                   std::span<const std::uint8_t> eligible,
                                   std::span<const double> cuts, Context& ctx) {
  const Overlap overlap(g, kind, ctx);
  PerWorker<SparseSums> sums(ctx);
  PerWorker<ScoreTally> tallies(ctx);
  const auto count_from = [&](NodeId x, int worker) {
    if (eligible[x] == 0) return;
    ctx.checkpoint();
    ScoreTally& tally = tallies.get(worker, cuts);
    scan_two_hops(overlap, linked, x, g.directed() ? 0 : x + 1, sums.get(worker, g.num_nodes()),
                  [&](NodeId y, double score) {
                    if (eligible[y] != 0) tally.add(score);
                  });
  };
  parallel_nodes(ctx, g, count_from, 512);
  return ScoreTally::total(tallies, cuts);
}

}  // namespace tiekit
