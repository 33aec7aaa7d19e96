// The regression table of the pseudolikelihood (Strauss and Ikeda, JASA 85, 1990): n^2 change
// statistics, with equal rows merged within each run of senders.
#include "models/ergm.hpp"
#include "models/ergm_state.hpp"

namespace tiekit {
namespace {

class RowCounter {
 public:
  explicit RowCounter(std::size_t width) : width_(width), slots_(64, kFree) {}

  void count(std::span<const double> row, bool is_tie) {
    std::size_t& slot = slot_of(row.data());
    if (slot == kFree) {
      slot = cells_.size();
      cells_.insert(cells_.end(), row.begin(), row.end());
      cells_.resize(cells_.size() + 2, 0.0);
    }
    ++cells_[slot + width_ + is_tie];
    if (2 * cells_.size() > slots_.size() * (width_ + 2)) {
      slots_.assign(2 * slots_.size(), kFree);
      for (std::size_t at = 0; at < cells_.size(); at += width_ + 2) slot_of(&cells_[at]) = at;
    }
  }

  std::vector<double> take() { return std::move(cells_); }

 private:
  static constexpr std::size_t kFree = ~std::size_t{0};

  std::size_t& slot_of(const double* row) {
    std::uint64_t hash = 0;
    for (std::size_t k = 0; k < width_; ++k) {
      hash = mix_bits(hash + std::bit_cast<std::uint64_t>(row[k]));
    }
    for (;; ++hash) {
      std::size_t& slot = slots_[hash & (slots_.size() - 1)];
      if (slot == kFree || std::equal(row, row + width_, &cells_[slot])) return slot;
    }
  }

  std::size_t width_;
  std::vector<std::size_t> slots_;
  std::vector<double> cells_;
};

}  // namespace

std::vector<double> ergm_statistics(const Csr& g, const Terms& terms, Context& ctx) {
  const ErgmState state(g, terms, ctx);
  return {state.statistics().begin(), state.statistics().end()};
}

std::vector<NodeId> shared_partners(const Csr& g, Context& ctx) {
  const Terms triangles{{{TermKind::kTriples, {1, 1}}}};
  return ErgmState(g, triangles, ctx).partners_of_ties();
}

Buffer<double> ergm_pair_table(const Csr& g, const Terms& terms, Context& ctx) {
  const NodeId n = g.num_nodes();
  const std::int64_t tasks = std::clamp(n / 128, 1, 32);
  std::vector<std::vector<double>> parts(tasks);
  PerWorker<ErgmState> states(ctx);
  ctx.expect(n);
  parallel_tasks(ctx, tasks, [&](std::int64_t task, int worker) {
    ErgmState& state = states.get(worker, g, terms, ctx);
    RowCounter counter(terms.size());
    std::vector<TieId> tie_to(n, kNoTie);
    for (auto u = static_cast<NodeId>(task); u < n; u += static_cast<NodeId>(tasks)) {
      for (const auto [v, tie] : state.graph().out(u)) tie_to[v] = tie;
      for (NodeId v = g.directed() ? 0 : u; v < n; ++v) {
        if (v % 256 == 0) ctx.checkpoint();
        if (v != u) counter.count(state.change({u, v}, tie_to[v]), tie_to[v] != kNoTie);
      }
      for (const auto link : state.graph().out(u)) tie_to[link.node] = kNoTie;
      ctx.advance();
    }
    parts[task] = counter.take();
  });
  Buffer<double> table;
  for (const auto& part : parts) table.insert(table.end(), part.begin(), part.end());
  return table;
}

}  // namespace tiekit
