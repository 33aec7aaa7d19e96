// Network formation games: what each player gets from an undirected graph.
#pragma once

#include <functional>

#include "core/exact_sum.hpp"
#include "models/changing_graph.hpp"

namespace tiekit {

enum class GameKind {
  kConnections,
  kCoauthor,
  kFreeTrade,
  kMarketSharing,
  kLaborMarket,
  kAuction,
  kCustom
};

struct Game {
  GameKind kind;
  // Connections: the decay. Labour market: the chances to hear of a job and to lose one.
  // Auction: what a buyer pays for a link.
  std::vector<double> settings;
  // Each is one number, or one for each pair, row by row. An auction has a value a node.
  std::vector<double> costs;
  std::vector<double> values;
  // If given, only players of different sides can make a new link.
  std::vector<double> sides;
  // If given, each node's coordinates; a link's cost is then for each unit of its length.
  std::vector<double> places;
  // kCustom: from the edges to every utility.
  std::function<std::vector<double>(Buffer<NodePair>)> custom;

  bool allows(NodeId u, NodeId v) const { return sides.empty() || sides[u] != sides[v]; }
  double cost(NodeId n, NodeId u, NodeId v) const;
  static double of_pair(const std::vector<double>& table, NodeId n, NodeId u, NodeId v) {
    return table[table.size() == 1 ? 0 : EdgeId{u} * n + v];
  }
};

// A graph being changed under a game.
class Players {
 public:
  // A search ends at this discount, short of the subnormal numbers, which are slow.
  static constexpr double kNegligible = 1e-250;

  Players(const Game& game, ChangingGraph graph, Context& ctx);

  const ChangingGraph& graph() const { return graph_; }
  void toggle(NodePair pair);
  double utility(NodeId u);

  // Calls visit(v, decay to the power of the hops) for each other node that u can reach.
  template <class Visit>
  void for_each_reached(NodeId u, Visit visit) {
    queue_.assign(1, u);
    seen_[u] = 1;
    double discount = 1;
    for (std::size_t next = 0, level_end = 0; next < queue_.size(); ++next) {
      if (std::ssize(queue_) == graph_.num_nodes()) break;
      if (next == level_end) {
        level_end = queue_.size();
        discount *= game_.settings[0];
        if (discount < kNegligible) break;
      }
      for (const auto link : graph_.out(queue_[next])) {
        if (std::exchange(seen_[link.node], 1) != 0) continue;
        queue_.push_back(link.node);
        visit(link.node, discount);
      }
    }
    for (const NodeId v : queue_) seen_[v] = 0;
  }

 private:
  double degree(NodeId v) const { return static_cast<double>(graph_.out(v).size()); }
  double gross_utility(NodeId u);
  double connections(NodeId u);
  double market_profit(NodeId v) const;
  void count_markets(NodePair pair, double sign);
  double market_sharing(NodeId u) const;
  double auction(NodeId u);
  double labor_market(NodeId u) const;

  const Game& game_;
  Context& ctx_;
  ChangingGraph graph_;
  std::vector<char> seen_;
  std::vector<NodeId> queue_;
  std::vector<double> everyone_;  // Where utilities come all at once.
  ExactSum all_markets_;          // What a firm would make if it were in every market.
};

}  // namespace tiekit
