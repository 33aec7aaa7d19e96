#include "models/link_gains.hpp"

namespace tiekit {

void Outlook::take(Players& players, const Game& game, NodeId u) {
  node_ = u;
  num_nodes_ = players.graph().num_nodes();
  const std::size_t rows = ceil_div(num_nodes_, kLanes);
  nearness_.resize(rows, Row::filled(0));
  is_reached_.resize(rows, 0);
  for (const NodeId row : rows_reached_) {
    nearness_[row] = Row::filled(0);
    is_reached_[row] = 0;
  }
  rows_reached_.clear();
  const auto reach = [&](NodeId v, double discount) {
    nearness_[v / kLanes].lane[v % kLanes] = discount;
    if (std::exchange(is_reached_[v / kLanes], 1) == 0) rows_reached_.push_back(v / kLanes);
  };
  reach(u, 1);
  players.for_each_reached(u, reach);
  if (game.values.size() == 1) return;
  values_.resize(rows, Row::filled(0));
  for (NodeId v = 0; v < num_nodes_; ++v) {
    values_[v / kLanes].lane[v % kLanes] = Game::of_pair(game.values, num_nodes_, u, v);
  }
}

double Outlook::gain_from(const Outlook& other, const Game& game) const {
  const double benefit = with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE {
    using Vector = Lanes<kLevel>;
    const Vector decay(game.settings[0]);
    const Vector zero(0.0);
    Vector sum(0.0);
    for (const NodeId row : other.rows_reached_) {
      const Vector rise = (decay * Vector(other.nearness_[row]) - Vector(nearness_[row])).max(zero);
      sum = values_.empty() ? sum + rise : sum + rise * Vector(values_[row]);
    }
    return values_.empty() ? sum.sum() * game.values[0] : sum.sum();
  });
  return benefit - game.cost(num_nodes_, node_, other.node_);
}

}  // namespace tiekit
