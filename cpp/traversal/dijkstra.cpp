#include "traversal/dijkstra.hpp"

namespace tiekit {

Dijkstra::Dijkstra(const Csr& g)
    : g_(g), heap_(g.num_nodes()), distance_(g.num_nodes(), kInfinity), parent_(g.num_nodes()) {}

void Dijkstra::run(NodeId source, Context& ctx, double limit) {
  start(source);
  while (!heap_.empty() && next_distance() <= limit) {
    if (order_.size() % 256 == 0) ctx.checkpoint();
    settle();
  }
}

void Dijkstra::start(NodeId source) {
  for (const NodeId v : order_) distance_[v] = kInfinity;
  for (const NodeId v : heap_.waiting()) distance_[v] = kInfinity;
  heap_.clear();
  order_.clear();
  distance_[source] = 0;
  parent_[source] = kNoNode;
  heap_.offer(source, 0);
}

NodeId Dijkstra::settle() {
  const NodeId u = heap_.pop();
  order_.push_back(u);
  const double here = distance_[u];
  for (EdgeId arc = g_.begin(u), last = g_.end(u); arc < last; ++arc) {
    const NodeId v = g_.target(arc);
    const double there = here + g_.value(arc);
    if (there < distance_[v]) {
      distance_[v] = there;
      parent_[v] = u;
      heap_.offer(v, there);
    }
  }
  return u;
}

}  // namespace tiekit
