#include "community/block_model.hpp"

#include <cmath>

#include "community/singletons.hpp"
#include "core/groups.hpp"
#include "core/random.hpp"

namespace tiekit::community {
namespace {

// x ln x, and 0 where rounding has left x below zero. Small whole numbers come from a table.
class XLogX {
 public:
  explicit XLogX(EdgeId table_size) : table_(table_size, 0) {
    for (EdgeId i = 1; i < table_size; ++i)
      table_[i] = static_cast<double>(i) * std::log(static_cast<double>(i));
  }

  double operator()(double x) const {
    if (x <= 0) return 0;
    return x < static_cast<double>(table_.size()) ? table_[static_cast<EdgeId>(x)]
                                                  : x * std::log(x);
  }

 private:
  Buffer<double> table_;
};

// An undirected graph is treated as arcs both ways, with a self-loop as two.
class BlockState {
 public:
  BlockState(const Csr& g, NodeId count, bool corrected, Buffer<NodeId> block, const XLogX& f,
             Context& ctx)
      : g_(g),
        incoming_(g.transposed(ctx)),
        count_(count),
        corrected_(corrected),
        f_(f),
        ctx_(ctx),
        block_(std::move(block)),
        between_(EdgeId{count} * count, 0),
        totals_(count),
        ties_(count) {
    for (NodeId v = 0; v < g.num_nodes(); ++v) {
      gather(v);
      for (const NodeId t : touched_) between(block_[v], t) += ties_[t].out;
      between(block_[v], block_[v]) += loop_;
      totals_[block_[v]] = totals_[block_[v]].plus(own_, 1);
      least_gain_ += 1e-11 * own_.out;
    }
  }

  Buffer<NodeId> take_blocks() { return std::move(block_); }

  double log_likelihood() const {
    double sum = 0;
    for (const double weight : between_) sum += f_(weight);
    for (const Totals& totals : totals_) sum -= penalty(totals);
    return sum;
  }

  // Gives each node in turn its best block. Returns the gain.
  double sweep(std::span<const NodeId> order) {
    double gained = 0;
    for (const NodeId v : order) {
      const Move move = best_move(v);
      if (move.gain <= least_gain_) continue;
      put(v, move.block);
      gained += move.gain;
    }
    return gained;
  }

  // Moves every node once, always the best move left, and keeps the best state on the way.
  bool kernighan_lin() {
    Buffer<NodeId> order = singletons(g_.num_nodes());
    const Buffer<NodeId> before = block_;
    double reached = 0;
    double best = least_gain_;
    std::size_t kept = 0;
    for (std::size_t done = 0; done < order.size(); ++done) {
      Move chosen;
      for (std::size_t i = done; i < order.size(); ++i) {
        if (const Move move = best_move(order[i]); move.gain > chosen.gain) {
          chosen = move;
          std::swap(order[done], order[i]);
        }
      }
      gather(order[done]);
      put(order[done], chosen.block);
      reached += chosen.gain;
      if (reached > best) std::tie(best, kept) = std::pair(reached, done + 1);
    }
    for (const NodeId v : std::span(order).subspan(kept)) {
      gather(v);
      put(v, before[v]);
    }
    return kept > 0;
  }

 private:
  struct Totals {
    double out = 0;
    double in = 0;
    double size = 0;

    Totals plus(const Totals& other, double sign) const {
      return {out + sign * other.out, in + sign * other.in, size + sign * other.size};
    }
  };
  struct Move {
    NodeId block = 0;
    double gain = -kInfinity;
  };

  double& between(NodeId r, NodeId s) { return between_[EdgeId{r} * count_ + s]; }

  double penalty(const Totals& block) const {
    if (corrected_) return f_(block.out) + f_(block.in);
    return block.size > 0 ? (block.out + block.in) * f_(block.size) / block.size : 0;
  }

  // Adds up v's ties by block. A block's `size` marks it as touched.
  void gather(NodeId v) {
    if (++steps_ % 64 == 0) ctx_.checkpoint();
    for (const NodeId t : touched_) ties_[t] = {};
    touched_.clear();
    own_ = {.size = 1};
    loop_ = 0;
    const auto add = [&](const Csr& rows, double Totals::* way) {
      for (EdgeId arc = rows.begin(v); arc < rows.end(v); ++arc) {
        if (rows.target(arc) == v) {
          own_.*way += loop_ = rows.value(arc) * (g_.directed() ? 1 : 2);
          continue;
        }
        const NodeId t = block_[rows.target(arc)];
        if (std::exchange(ties_[t].size, 1) == 0) touched_.push_back(t);
        ties_[t].*way += rows.value(arc);
        own_.*way += rows.value(arc);
      }
    };
    add(g_, &Totals::out);
    if (g_.directed()) return add(incoming_, &Totals::in);
    own_.in = own_.out;
    for (const NodeId t : touched_) ties_[t].in = ties_[t].out;
  }

  // Adds the gathered node to a block, or with a sign of -1 takes it out.
  void shift(NodeId s, double sign) {
    for (const NodeId t : touched_) {
      between(s, t) += sign * ties_[t].out;
      between(t, s) += sign * ties_[t].in;
    }
    between(s, s) += sign * loop_;
    totals_[s] = totals_[s].plus(own_, sign);
  }

  void put(NodeId v, NodeId s) {
    shift(std::exchange(block_[v], s), -1);
    shift(s, 1);
  }

  // What the gathered node, which is in no block, adds to the log-likelihood by joining s.
  double joining_gain(NodeId s) {
    const auto growth = [&](double weight, double added) {
      return f_(weight + added) - f_(weight);
    };
    double gain = growth(between(s, s), ties_[s].out + ties_[s].in + loop_);
    for (const NodeId t : touched_) {
      if (t == s) continue;
      const double forth = growth(between(s, t), ties_[t].out);
      gain += forth + (g_.directed() ? growth(between(t, s), ties_[t].in) : forth);
    }
    return gain - penalty(totals_[s].plus(own_, 1)) + penalty(totals_[s]);
  }

  // To a block other than v's own. Leaves v gathered.
  Move best_move(NodeId v) {
    gather(v);
    shift(block_[v], -1);
    const double staying = joining_gain(block_[v]);
    Move best;
    for (NodeId s = 0; s < count_; ++s) {
      if (s == block_[v]) continue;
      if (const double gain = joining_gain(s) - staying; gain > best.gain) best = {s, gain};
    }
    shift(block_[v], 1);
    return best;
  }

  const Csr& g_;
  const Csr& incoming_;
  NodeId count_;
  bool corrected_;
  const XLogX& f_;
  Context& ctx_;
  Buffer<NodeId> block_;
  Buffer<double> between_;
  std::vector<Totals> totals_;
  double least_gain_ = 0;
  std::uint64_t steps_ = 0;
  // Of the gathered node.
  std::vector<Totals> ties_;
  std::vector<NodeId> touched_;
  Totals own_;
  double loop_ = 0;
};

struct Fit {
  double log_likelihood = -kInfinity;
  std::int64_t start = 0;
  Buffer<NodeId> blocks;

  void keep_better(Fit other) {
    if (std::pair(other.log_likelihood, -other.start) > std::pair(log_likelihood, -start))
      *this = std::move(other);
  }
};

}  // namespace

std::tuple<Buffer<NodeId>, double> fit_block_model(const Csr& g, NodeId count, bool corrected,
                                                   std::span<const NodeId> initial,
                                                   std::int64_t starts, bool thorough,
                                                   std::uint64_t seed, Context& ctx) {
  const XLogX f(g.weighted() ? 0 : std::min<EdgeId>(2 * g.num_arcs() + g.num_nodes() + 1, 1 << 20));
  g.transposed(ctx);
  PerWorker<Fit> fits(ctx);
  ctx.expect(starts);
  parallel_tasks(ctx, starts, [&](std::int64_t start, int worker) {
    Random random(seed, start);
    Buffer<NodeId> blocks(g.num_nodes());
    for (NodeId& block : blocks) block = random.below(count);
    if (start == 0) std::ranges::copy(initial, blocks.begin());
    BlockState state(g, count, corrected, std::move(blocks), f, ctx);
    Buffer<NodeId> order = singletons(g.num_nodes());
    random.shuffle(order, ctx);
    for (bool gaining = true; gaining;) gaining = state.sweep(order) > 0;
    for (bool gaining = thorough && count > 1; gaining;) gaining = state.kernighan_lin();
    const double reached = state.log_likelihood();
    fits.get(worker).keep_better({reached, start, state.take_blocks()});
    ctx.advance();
  });
  Fit best;
  fits.for_each([&](Fit& fit) { best.keep_better(std::move(fit)); });
  renumber_groups(best.blocks);
  return {std::move(best.blocks), best.log_likelihood};
}

}  // namespace tiekit::community
