#include "models/game.hpp"

#include "models/auction.hpp"

namespace tiekit {
namespace {

double squared(double x) { return x * x; }

}  // namespace

double Game::cost(NodeId n, NodeId u, NodeId v) const {
  if (places.empty()) return of_pair(costs, n, u, v);
  const std::size_t axes = places.size() / n;
  double square = 0;
  for (std::size_t d = 0; d < axes; ++d)
    square += squared(places[u * axes + d] - places[v * axes + d]);
  return costs[0] * std::sqrt(square);
}

Players::Players(const Game& game, ChangingGraph graph, Context& ctx)
    : game_(game), ctx_(ctx), graph_(std::move(graph)), seen_(graph_.num_nodes(), 0) {
  if (game.kind != GameKind::kMarketSharing) return;
  for (NodeId v = 0; v < graph_.num_nodes(); ++v) all_markets_.add(market_profit(v));
}

void Players::toggle(NodePair pair) {
  count_markets(pair, -1);
  graph_.toggle(pair.source, pair.target);
  count_markets(pair, 1);
  everyone_.clear();
}

double Players::utility(NodeId u) {
  double spent = 0;
  if (game_.costs.size() == 1 && game_.places.empty()) {
    spent = game_.costs[0] * degree(u);
  } else {
    for (const auto link : graph_.out(u)) spent += game_.cost(graph_.num_nodes(), u, link.node);
  }
  return gross_utility(u) - spent;
}

double Players::gross_utility(NodeId u) {
  const double own = degree(u);
  double sum = 0;
  switch (game_.kind) {
    case GameKind::kConnections:
      return connections(u);
    case GameKind::kCoauthor:
      for (const auto link : graph_.out(u)) sum += (1 + 1 / own) / degree(link.node);
      return own > 0 ? 1 + sum : 0;
    case GameKind::kFreeTrade:
      for (const auto link : graph_.out(u)) sum += 1 / squared(degree(link.node) + 2);
      return squared((own + 1) / (own + 2)) / 2 + 1 / squared(own + 2) + sum;
    case GameKind::kMarketSharing:
      return market_sharing(u);
    case GameKind::kLaborMarket:
      return labor_market(u);
    case GameKind::kAuction:
      return auction(u);
    default:
      if (everyone_.empty()) everyone_ = game_.custom(graph_.edges());
      return everyone_[u];
  }
}

double Players::connections(NodeId u) {
  // Level by level, which keeps the sum of equal values exact.
  double sum = 0;
  double level_discount = 0;
  double level_value = 0;
  for_each_reached(u, [&](NodeId v, double discount) {
    if (discount != level_discount) {
      sum += std::exchange(level_discount, discount) * std::exchange(level_value, 0);
    }
    level_value += Game::of_pair(game_.values, graph_.num_nodes(), u, v);
  });
  return sum + level_discount * level_value;
}

double Players::market_profit(NodeId v) const {
  return 1 / squared(graph_.num_nodes() - degree(v) + 1);
}

void Players::count_markets(NodePair pair, double sign) {
  if (game_.kind != GameKind::kMarketSharing) return;
  for (const NodeId v : {pair.source, pair.target}) all_markets_.add(sign * market_profit(v));
}

double Players::market_sharing(NodeId u) const {
  ExactSum sum = all_markets_;
  for (const auto link : graph_.out(u)) sum.add(-market_profit(link.node));
  return sum.value();
}

double Players::auction(NodeId u) {
  if (everyone_.empty()) everyone_ = auction_payoffs(graph_, game_.values, ctx_);
  if (std::isnan(game_.values[u])) return everyone_[u];
  const auto to_seller = [&](ChangingGraph::Link link) { return game_.allows(u, link.node); };
  const auto links = std::ranges::count_if(graph_.out(u), to_seller);
  return everyone_[u] - game_.settings[0] * static_cast<double>(links);
}

double Players::labor_market(NodeId u) const {
  const double hear = game_.settings[0];
  const double lose = game_.settings[1];
  double untold = 1;
  for (const auto link : graph_.out(u)) {
    const double contacts = degree(link.node);
    untold *= 1 - hear * (1 - lose) * -std::expm1(contacts * std::log1p(-lose)) / (lose * contacts);
  }
  return 1 - lose + lose * (hear + (1 - hear) * (1 - untold));
}

}  // namespace tiekit
