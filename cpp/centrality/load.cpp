#include "centrality/load.hpp"

#include <memory>

#include "core/exact_sum.hpp"
#include "core/filled.hpp"
#include "traversal/many_source_bfs.hpp"
#include "traversal/path_dag.hpp"

namespace tiekit {
namespace {

class LoadCounter {
 public:
  LoadCounter(const Csr& g, const Csr& incoming, Context& ctx)
      : ways_(filled(g.num_nodes(), Row::filled(0), ctx)),
        load_(filled(g.num_nodes(), Row::filled(0), ctx)),
        totals_(g.num_nodes(), ExactSum()) {
    if (g.weighted()) {
      by_lengths_ = std::make_unique<LengthDagFinder>(g);
    } else {
      by_hops_ = std::make_unique<HopDagFinder>(g, incoming, false);
    }
  }

  void add_sources(std::span<const NodeId> sources, bool prefer_direct, Context& ctx) {
    const auto n = static_cast<NodeId>(totals_.size());
    const PathDag& dag =
        by_hops_ ? by_hops_->find(sources, 0, n, ctx) : by_lengths_->find(sources, ctx);
    with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE {
      using Vector = Lanes<kLevel>;
      Row* const ways = ways_.data();
      Row* const load = load_.data();
      const Vector one(1.0);
      for (EdgeId step = 0; step < dag.size; ++step) {
        if (step % kGrain == 0) ctx.checkpoint();
        Row& head = ways[dag.to[step]];
        (Vector(head) + one.only(dag.lanes[step])).store(head);
      }
      for (const NodeId v : dag.reached) (one / Vector(ways[v]).max(one)).store(ways[v]);
      if (prefer_direct && by_lengths_) close_detours(dag, sources);
      for (EdgeId step = dag.size - 1; step >= 0; --step) {
        if (step % kGrain == 0) ctx.checkpoint();
        const NodeId v = dag.to[step];
        Row& tail = load[dag.from[step]];
        (Vector(tail) + ((Vector(load[v]) + one) * Vector(ways[v])).only(dag.lanes[step]))
            .store(tail);
      }
      for (std::size_t lane = 0; lane < sources.size(); ++lane) load[sources[lane]].lane[lane] = 0;
      for (const NodeId v : dag.reached) {
        totals_[v].add(Vector(load[v]).sum());
        Vector(0.0).store(load[v]);
        Vector(0.0).store(ways[v]);
      }
    });
  }

  std::span<const ExactSum> totals() const { return totals_; }

 private:
  void close_detours(const PathDag& dag, std::span<const NodeId> sources) {
    for (EdgeId step = 0; step < dag.size; ++step) {
      const auto lane = std::ranges::find(sources, dag.from[step]) - sources.begin();
      if (lane < std::ssize(sources) && (dag.lanes[step] >> lane & 1) != 0) {
        ways_[dag.to[step]].lane[lane] = 0;
      }
    }
  }

  std::unique_ptr<HopDagFinder> by_hops_;
  std::unique_ptr<LengthDagFinder> by_lengths_;
  Buffer<Row> ways_;  // The last steps into each node, then one over that.
  Buffer<Row> load_;
  Buffer<ExactSum> totals_;
};

}  // namespace

Buffer<double> load(const Csr& g, bool prefer_direct, Context& ctx) {
  const NodeId n = g.num_nodes();
  const Csr& incoming = g.transposed(ctx);
  Buffer<NodeId> senders;
  for (NodeId v = 0; v < n; ++v) {
    if (g.degree(v) > 0) senders.push_back(v);
  }
  const Buffer<NodeId> sources = in_nearby_batches(g, incoming, senders, kLanes, ctx);
  PerWorker<LoadCounter> counters(ctx);
  ctx.expect(std::ssize(sources));
  parallel_ranges(ctx, sources.size(), kLanes, [&](std::size_t begin, std::size_t end, int worker) {
    counters.get(worker, g, incoming, ctx)
        .add_sources({&sources[begin], end - begin}, prefer_direct, ctx);
    ctx.advance(kLanes);
  });
  std::vector<ExactSum> totals(n);
  counters.for_each([&](const LoadCounter& counter) {
    for (NodeId v = 0; v < n; ++v) totals[v] += counter.totals()[v];
  });
  Buffer<double> scores(n);
  for (NodeId v = 0; v < n; ++v) scores[v] = totals[v].value();
  return scores;
}

}  // namespace tiekit
