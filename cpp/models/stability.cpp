// Pairwise stability (Jackson and Wolinsky, J. Econ. Theory 71, 1996) and improving paths (Jackson
// and Watts, J. Econ. Theory 106, 2002). Judging a pair takes two utilities, or for a new
// link in the connections game two outlooks.
#include "models/stability.hpp"

#include <array>
#include <unordered_set>

#include "generate/drawing.hpp"
#include "models/link_gains.hpp"

namespace tiekit {
namespace {

// 1 for a gain, -1 for a loss, and 0 within rounding.
int compare(double before, double after) {
  const double tolerance = 1e-12 * std::max(1.0, std::abs(before));
  return (after > before + tolerance) - (after < before - tolerance);
}

// One end can cut a link; adding one takes a gain and the other end's consent.
template <class SecondEnd>
bool improves(bool linked, int first_end, SecondEnd second_end) {
  if (linked) return first_end > 0 || second_end() > 0;
  return first_end >= 0 && first_end + second_end() > 0;
}

// Judges moves from one graph, remembering the utilities there.
class Judge {
 public:
  // Each search for an outlook serves this many pairs.
  static constexpr NodeId kBlock = 64;

  Judge(const Game& game, ChangingGraph graph, Context& ctx)
      : game_(game),
        players_(game, std::move(graph), ctx),
        known_(players_.graph().num_nodes(), kNaN) {}

  const ChangingGraph& graph() const { return players_.graph(); }
  bool is_linked(NodePair pair) const { return graph().find(pair.source, pair.target) != kNoTie; }

  bool is_move(NodePair pair) {
    const bool linked = is_linked(pair);
    if (!linked && !game_.allows(pair.source, pair.target)) return false;
    const double first = utility(pair.source);
    const double second = utility(pair.target);
    players_.toggle(pair);
    const bool result = improves(linked, compare(first, players_.utility(pair.source)),
                                 [&] { return compare(second, players_.utility(pair.target)); });
    players_.toggle(pair);
    return result;
  }

  // Appends, in order, the moves whose lower end is one of kBlock nodes from `first` on.
  void list_moves(NodeId first, std::vector<NodePair>& moves, Context& ctx) {
    const NodeId n = graph().num_nodes();
    const bool by_outlook = game_.kind == GameKind::kConnections;
    std::array<std::vector<NodePair>, kBlock> rows;
    outlooks_.resize(by_outlook ? kBlock + 1 : 0);
    for (NodeId v = first; v < n; ++v) {
      const NodeId lower_ends = std::min(v - first, kBlock);
      if (by_outlook) outlooks_[lower_ends].take(players_, game_, v);
      for (NodeId i = 0; i < lower_ends; ++i) {
        ctx.checkpoint();
        const NodePair pair{first + i, v};
        if (by_outlook && !is_linked(pair) ? would_link(outlooks_[i], outlooks_[lower_ends])
                                           : is_move(pair)) {
          rows[i].push_back(pair);
        }
      }
    }
    for (const auto& row : rows) moves.insert(moves.end(), row.begin(), row.end());
  }

  void apply(NodePair move) {
    players_.toggle(move);
    std::ranges::fill(known_, kNaN);
  }

 private:
  double utility(NodeId v) {
    if (std::isnan(known_[v])) known_[v] = players_.utility(v);
    return known_[v];
  }

  bool would_link(const Outlook& a, const Outlook& b) {
    const auto change = [&](const Outlook& own, const Outlook& other) {
      const double now = utility(own.node());
      return compare(now, now + own.gain_from(other, game_));
    };
    return improves(false, change(a, b), [&] { return change(b, a); });
  }

  const Game& game_;
  Players players_;
  std::vector<double> known_;
  std::vector<Outlook> outlooks_;
};

// A uniform move: by trying pairs while moves are common, and from the full list otherwise.
std::optional<NodePair> draw_move(Judge& judge, Random& random, Context& ctx) {
  const NodeId n = judge.graph().num_nodes();
  for (EdgeId tries = EdgeId{n} * n / 4; tries > 0; --tries) {
    ctx.checkpoint();
    const auto [u, v] = std::minmax({random.below(n), random.below(n)});
    if (u != v && judge.is_move({u, v})) return NodePair{u, v};
  }
  std::vector<NodePair> moves;
  for (NodeId first = 0; first < n; first += Judge::kBlock) judge.list_moves(first, moves, ctx);
  if (moves.empty()) return std::nullopt;
  return moves[random.below(moves.size())];
}

}  // namespace

Buffer<double> game_utilities(const Csr& g, const Game& game, Context& ctx) {
  Buffer<double> utilities(g.num_nodes());
  PerWorker<std::optional<Players>> players(ctx);
  ctx.expect(g.num_nodes());
  parallel_ranges(ctx, g.num_nodes(), 64, [&](NodeId first, NodeId last, int worker) {
    std::optional<Players>& slot = players.get(worker);
    // Built by each worker, since a copy would be deaf to Ctrl-C.
    Players& own = slot ? *slot : slot.emplace(game, ChangingGraph(g, ctx), ctx);
    for (NodeId u = first; u < last; ++u) {
      ctx.checkpoint();
      utilities[u] = own.utility(u);
    }
    ctx.advance(last - first);
  });
  return utilities;
}

Buffer<NodePair> improving_moves(const Csr& g, const Game& game, Context& ctx) {
  // Each task has its own graph, since trying a move reorders links, and with them the sums.
  const ChangingGraph graph(g, ctx);
  const std::int64_t tasks = ceil_div(g.num_nodes(), Judge::kBlock);
  return gather_pairs(ctx, tasks, [&](std::int64_t task, auto& moves) {
    Judge(game, graph, ctx).list_moves(static_cast<NodeId>(task * Judge::kBlock), moves, ctx);
  });
}

ImprovingPath improving_path(const Csr& g, const Game& game, std::int64_t max_steps,
                             std::uint64_t seed, Context& ctx) {
  Judge judge(game, ChangingGraph(g, ctx), ctx);
  Random random(seed);
  Buffer<NodePair> moves;
  Buffer<std::uint8_t> added;
  std::uint64_t fingerprint = 0;
  std::unordered_set<std::uint64_t> visited{fingerprint};
  ctx.expect(max_steps);
  auto move = draw_move(judge, random, ctx);
  for (; move && std::ssize(moves) < max_steps; move = draw_move(judge, random, ctx)) {
    added.push_back(!judge.is_linked(*move));
    judge.apply(*move);
    moves.push_back(*move);
    fingerprint ^= mix_bits(std::bit_cast<std::uint64_t>(*move));
    visited.insert(fingerprint);
    ctx.advance();
  }
  const bool recurred = visited.size() <= moves.size();
  return {std::move(moves), std::move(added), judge.graph().edges(), !move, recurred};
}

Buffer<double> tabulate_game(NodeId n, std::span<const NodePair> pairs, const Game& game,
                             Context& ctx) {
  const std::uint32_t count = 1U << pairs.size();
  Buffer<double> table(std::size_t{count} * n);
  ctx.expect(count);
  parallel_ranges(ctx, count, 4096, [&](std::uint32_t first, std::uint32_t last, int /*worker*/) {
    Players players(game, ChangingGraph(n, false, 0, ctx), ctx);
    std::uint32_t current = 0;
    for (std::uint32_t number = first; number < last; ++number) {
      ctx.checkpoint();
      for (auto differ = std::exchange(current, number) ^ number; differ; differ &= differ - 1) {
        players.toggle(pairs[std::countr_zero(differ)]);
      }
      for (NodeId u = 0; u < n; ++u) table[std::size_t{number} * n + u] = players.utility(u);
    }
    ctx.advance(last - first);
  });
  return table;
}

Buffer<std::int64_t> stable_graphs(NodeId n, std::span<const NodePair> pairs,
                                   std::span<const double> table, Context& ctx) {
  Buffer<std::int64_t> stable;
  for (std::int64_t number = 0; number < std::int64_t{1} << pairs.size(); ++number) {
    ctx.checkpoint();
    bool can_move = false;
    for (std::size_t i = 0; i < pairs.size() && !can_move; ++i) {
      const std::int64_t other = number ^ std::int64_t{1} << i;
      const auto change = [&](NodeId v) {
        return compare(table[number * n + v], table[other * n + v]);
      };
      can_move = improves(other < number, change(pairs[i].source),
                          [&] { return change(pairs[i].target); });
    }
    if (!can_move) stable.push_back(number);
  }
  return stable;
}

}  // namespace tiekit
