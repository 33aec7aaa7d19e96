#include "models/auction.hpp"

#include <cmath>

#include "core/trials.hpp"

namespace tiekit {

// By falling value, each buyer gets a good if those before can move to other sellers to make room.
// One who cannot bids up to their value at every seller that the search met, and no later search
// can succeed through those.
std::vector<double> auction_payoffs(const ChangingGraph& g, std::span<const double> values,
                                    Context& ctx) {
  const NodeId n = g.num_nodes();
  std::vector<NodeId> buyers;
  for (NodeId v = 0; v < n; ++v) {
    if (values[v] > 0) buyers.push_back(v);
  }
  std::ranges::sort(buyers, {}, [&](NodeId v) { return std::pair(-values[v], v); });
  std::vector<double> payoffs(n, 0.0);
  std::vector<NodeId> partner(n, kNoNode);
  std::vector<NodeId> asked_by(n, kNoNode);
  std::vector<NodeId> met;
  Pacer pacer;
  const auto ask_around = [&](NodeId buyer) {
    pacer.spend(1 + std::ssize(g.out(buyer)), ctx);
    for (const auto link : g.out(buyer)) {
      if (!std::isnan(values[link.node]) || asked_by[link.node] != kNoNode) continue;
      asked_by[link.node] = buyer;
      met.push_back(link.node);
      if (partner[link.node] == kNoNode) return link.node;
    }
    return kNoNode;
  };
  for (const NodeId buyer : buyers) {
    met.clear();
    NodeId unsold = ask_around(buyer);
    for (std::size_t next = 0; unsold == kNoNode && next < met.size(); ++next) {
      unsold = ask_around(partner[met[next]]);
    }
    if (unsold == kNoNode) {
      for (const NodeId seller : met) payoffs[seller] = values[buyer];
      continue;
    }
    while (unsold != kNoNode) {
      partner[unsold] = asked_by[unsold];
      unsold = std::exchange(partner[asked_by[unsold]], unsold);
    }
    for (const NodeId seller : met) asked_by[seller] = kNoNode;
  }
  for (const NodeId buyer : buyers) {
    if (partner[buyer] != kNoNode) payoffs[buyer] = values[buyer] - payoffs[partner[buyer]];
  }
  return payoffs;
}

}  // namespace tiekit
