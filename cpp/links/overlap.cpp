#include "links/overlap.hpp"

#include "core/strength.hpp"

namespace tiekit {
namespace {

// A node's neighbours, and the graph that holds their weights.
struct Row {
  const Csr* g;
  NodeId node;

  std::span<const NodeId> nodes() const { return g->neighbors(node); }
  double weight(const NodeId* at) const { return g->value(at - g->targets().data()); }
};

// The arcs out of x and those into y, the shorter row first.
std::pair<Row, Row> rows_of(const Overlap& overlap, NodeId x, NodeId y) {
  const Row out{&overlap.outgoing(), x};
  const Row in{&overlap.incoming(), y};
  return out.nodes().size() > in.nodes().size() ? std::pair(in, out) : std::pair(out, in);
}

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
    if (common_.size() <= marked_.size()) common_.resize(marked_.size() + 1);
    if (weights_.empty()) return;
    for (const NodeId& z : marked_) weights_[z] = row.weight(&z);
  }

  Buffer<std::uint8_t> marks_;
  Buffer<double> weights_;
  std::vector<const NodeId*> common_;
  std::span<const NodeId> marked_;
};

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

double Overlap::sum(NodeId x, NodeId y) const {
  const auto [shorter, longer] = rows_of(*this, x, y);
  return sum_by_search(*this, shorter, longer);
}

Buffer<double> overlap_scores(const Csr& g, OverlapKind kind, std::span<const NodePair> pairs,
                              Context& ctx) {
  constexpr std::size_t kLopsided = 24;
  const Overlap overlap(g, kind, ctx);
  const bool marks_pay = std::ssize(pairs) > g.num_nodes() / 1024;
  PerWorker<MarkedRow> marks(ctx);
  Buffer<double> scores(pairs.size());
  ctx.expect(std::ssize(pairs));
  // A task should outlast the waking of a thread, so short rows make long tasks.
  const std::int64_t grain = 256 + kGrain / (4 + g.num_arcs() / std::max(g.num_nodes(), 1));
  parallel_ranges(ctx, pairs.size(), grain, [&](std::size_t begin, std::size_t end, int worker) {
    MarkedRow& marked = marks.get(worker, marks_pay ? g.num_nodes() : 0, g.weighted());
    for (std::size_t i = begin; i < end; ++i) {
      const auto [x, y] = pairs[i];
      if (i + 8 < end) {
        __builtin_prefetch(&overlap.incoming().offsets()[pairs[i + 8].target]);
        __builtin_prefetch(overlap.incoming().neighbors(pairs[i + 4].target).data());
      }
      const Row out{&g, x};
      const Row in{&overlap.incoming(), y};
      const std::size_t out_size = out.nodes().size();
      const std::size_t in_size = in.nodes().size();
      if (std::min(out_size, in_size) > kGrain) ctx.checkpoint();
      const bool alike =
          marks_pay && out_size < kLopsided * in_size && in_size < kLopsided * out_size;
      double sum = 0;
      if (alike && (marked.holds(out) || (i + 1 < end && pairs[i + 1].source == x))) {
        sum = marked.sum(overlap, out, in);
      } else if (const auto [shorter, longer] = rows_of(overlap, x, y); marked.holds(longer)) {
        sum = marked.sum(overlap, longer, shorter);
      } else {
        sum =
            alike ? marked.sum(overlap, shorter, longer) : sum_by_search(overlap, shorter, longer);
      }
      scores[i] = overlap.score(sum, x, y);
    }
    ctx.advance(static_cast<std::int64_t>(end - begin));
  });
  return scores;
}

}  // namespace tiekit
