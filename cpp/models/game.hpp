// Network formation games: what each player gets from an undirected graph.
#pragma once

#include <functional>

#include "models/changing_graph.hpp"

namespace tiekit {

enum class GameKind { kConnections, kCoauthor, kFreeTrade, kMarketSharing, kLaborMarket, kCustom };

struct Game {
  GameKind kind;
  // Connections: the decay. Labour market: the chances to hear of a job and to lose one.
  std::vector<double> settings;
  // Each is one number, or one for each pair, row by row.
  std::vector<double> costs;
  std::vector<double> values;
  // If given, only players of different sides can make a new link.
  std::vector<double> sides;
  // kCustom: from the edges to every utility.
  std::function<std::vector<double>(Buffer<NodePair>)> custom;

  bool allows(NodeId u, NodeId v) const { return sides.empty() || sides[u] != sides[v]; }
};

// A graph being changed under a game.
class Players {
 public:
  Players(const Game& game, ChangingGraph graph)
      : game_(game), graph_(std::move(graph)), seen_(graph_.num_nodes(), 0) {}

  const ChangingGraph& graph() const { return graph_; }
  void toggle(NodePair pair) {
    graph_.toggle(pair.source, pair.target);
    custom_.clear();
  }
  double utility(NodeId u);

 private:
  double degree(NodeId v) const { return static_cast<double>(graph_.out(v).size()); }
  double of_pair(const std::vector<double>& table, NodeId u, NodeId v) const;
  double gross_utility(NodeId u);
  double connections(NodeId u);
  double market_sharing(NodeId u) const;
  double labor_market(NodeId u) const;

  const Game& game_;
  ChangingGraph graph_;
  std::vector<char> seen_;
  std::vector<NodeId> queue_;
  std::vector<double> custom_;
};

}  // namespace tiekit
