#include "community/local.hpp"

#include <deque>

#include "community/local_ids.hpp"
#include "community/volumes.hpp"

namespace tiekit::community {

Buffer<NodeId> rank_around(const Csr& g, std::span<const double> strengths,
                           std::span<const NodeId> seeds, double damping, double tolerance,
                           double spare_arcs, Context& ctx) {
  struct Mass {
    double residual;
    double limit;
    double rank = 0;
    bool queued = false;
  };
  const Volumes volumes(g, strengths);
  LocalIds ids;
  std::vector<Mass> masses;
  std::deque<NodeId> queue;
  for (const NodeId v : seeds) {
    queue.push_back(ids.add(v));
    masses.push_back({1.0 / static_cast<double>(seeds.size()), tolerance * volumes[v], 0, true});
  }
  // The ids below this are the seeds and their neighbours.
  std::size_t near = 0;
  for (std::size_t turn = 0; !queue.empty(); queue.pop_front(), ++turn) {
    ctx.checkpoint();
    const NodeId u = ids.nodes()[queue.front()];
    Mass& own = masses[queue.front()];
    own.queued = false;
    if (volumes[u] == 0) continue;
    const double pushed = std::exchange(own.residual, 0) / volumes[u];
    own.rank += pushed;
    for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
      const NodeId v = g.target(arc);
      const NodeId id = ids.add(v);
      if (id == std::ssize(masses)) masses.push_back({0, tolerance * volumes[v]});
      Mass& mass = masses[id];
      mass.residual += damping * pushed * g.value(arc) * (v == u ? 2 : 1);
      if (mass.residual > mass.limit && !std::exchange(mass.queued, true)) queue.push_back(id);
    }
    if (turn < seeds.size()) near = masses.size();
  }
  std::vector<std::pair<double, NodeId>> ranked;
  for (std::size_t id = seeds.size(); id < masses.size(); ++id) {
    const NodeId v = ids.nodes()[id];
    // A residual is rank too, not yet pushed: it brings in the rim, and a busy seed's neighbours.
    if (masses[id].residual + masses[id].rank > 0)
      ranked.emplace_back(-masses[id].rank - masses[id].residual / volumes[v], v);
  }
  std::ranges::sort(ranked);
  Buffer<NodeId> order(seeds.begin(), seeds.end());
  EdgeId budget = 0;
  for (std::size_t id = 0; id < masses.size(); ++id)
    budget += masses[id].rank > 0 ? g.degree(ids.nodes()[id]) : 0;
  // The rim may hold hubs, whose ties would cost the sweep more than all the pushing did.
  for (const auto& [score, v] : ranked) {
    const std::size_t id = ids.find(v);
    const bool on_rim = masses[id].rank == 0;
    // A busy seed leaves too little on any neighbour to push, so the rim is all there is.
    if (on_rim && id < near && g.degree(v) <= spare_arcs) {
      spare_arcs -= g.degree(v);
    } else if (on_rim) {
      budget -= g.degree(v);
      if (budget < 0) continue;
    }
    order.push_back(v);
  }
  return order;
}

Buffer<NodeId> nearest_nodes(const Csr& g, std::span<const NodeId> seeds, NodeId count,
                             Context& ctx) {
  std::vector<bool> met(g.num_nodes());
  Buffer<NodeId> nodes(seeds.begin(), seeds.end());
  for (const NodeId v : seeds) met[v] = true;
  for (NodeId done = 0; done < std::ssize(nodes) && std::ssize(nodes) < count; ++done) {
    if (done % 256 == 0) ctx.checkpoint();
    for (const NodeId v : g.neighbors(nodes[done])) {
      if (!met[v]) nodes.push_back(v);
      met[v] = true;
    }
  }
  return nodes;
}

}  // namespace tiekit::community
