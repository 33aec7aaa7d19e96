// The connections game's gain from a new link, without a search for each pair: through v, node u
// reaches everyone one hop later than v does. O(n) a pair, by vector.
#pragma once

#include "core/lanes.hpp"
#include "models/game.hpp"

namespace tiekit {

// How near one node is to each other, as decay to the power of the hops, and what each is worth.
class Outlook {
 public:
  void take(Players& players, const Game& game, NodeId u);

  NodeId node() const { return node_; }
  // What a link to the other's node would add to this one's utility, its cost taken off.
  double gain_from(const Outlook& other, const Game& game) const;

 private:
  NodeId node_ = kNoNode;
  NodeId num_nodes_ = 0;
  Buffer<Row> nearness_;
  Buffer<Row> values_;  // Empty if all are equal.
  std::vector<NodeId> rows_reached_;
  std::vector<char> is_reached_;
};

}  // namespace tiekit
