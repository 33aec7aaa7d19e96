#include "models/game.hpp"

namespace tiekit {
namespace {

double squared(double x) { return x * x; }

}  // namespace

double Players::of_pair(const std::vector<double>& table, NodeId u, NodeId v) const {
  return table[table.size() == 1 ? 0 : EdgeId{u} * graph_.num_nodes() + v];
}

double Players::utility(NodeId u) {
  double spent = 0;
  if (game_.costs.size() == 1) {
    spent = game_.costs[0] * degree(u);
  } else {
    for (const auto link : graph_.out(u)) spent += of_pair(game_.costs, u, link.node);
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
    default:
      if (custom_.empty()) custom_ = game_.custom(graph_.edges());
      return custom_[u];
  }
}

double Players::connections(NodeId u) {
  queue_.assign(1, u);
  seen_[u] = 1;
  double sum = 0;
  double discount = 1;
  for (std::size_t next = 0; next < queue_.size();) {
    double level_value = 0;
    for (const std::size_t level_end = queue_.size(); next < level_end; ++next) {
      for (const auto link : graph_.out(queue_[next])) {
        if (std::exchange(seen_[link.node], 1) != 0) continue;
        queue_.push_back(link.node);
        level_value += of_pair(game_.values, u, link.node);
      }
      if (std::ssize(queue_) == graph_.num_nodes()) next = queue_.size() - 1;
    }
    discount *= game_.settings[0];
    sum += discount * level_value;
  }
  for (const NodeId v : queue_) seen_[v] = 0;
  return sum;
}

double Players::market_sharing(NodeId u) const {
  const auto profit = [&](NodeId v) { return 1 / squared(graph_.num_nodes() - degree(v) + 1); };
  double sum = 0;
  for (NodeId v = 0; v < graph_.num_nodes(); ++v) sum += profit(v);
  for (const auto link : graph_.out(u)) sum -= profit(link.node);
  return sum;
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
