#include "summarize/connection.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/simd.hpp"
#include "traversal/bfs.hpp"
#include "traversal/dijkstra.hpp"

namespace tiekit {
namespace {

constexpr double kSettled = 1e-13;
constexpr int kMaxSweeps = 100'000;
// Voltages and currents that differ by less than this share are equal.
constexpr double kRounding = 1e-9;

bool exceeds(double a, double b) { return a - b > kRounding * a; }

// The nodes from which current flows downhill to the target, by falling voltage, and their arcs.
class Slope {
 public:
  struct Inflow {
    NodeId from;   // A place in `nodes`.
    double share;  // Of all the current that leaves `from`.
  };

  Slope(const Csr& g, NodeId target, double sink, std::span<const double> voltage, Context& ctx)
      : nodes{target} {
    Buffer<NodeId> place(g.num_nodes(), kNoNode);
    place[target] = 0;
    for (std::size_t next = 0; next < nodes.size(); ++next) {
      ctx.checkpoint();
      const NodeId v = nodes[next];
      for (const NodeId u : g.neighbors(v)) {
        if (place[u] != kNoNode || !exceeds(voltage[u], voltage[v])) continue;
        place[u] = 0;
        nodes.push_back(u);
      }
    }
    std::ranges::sort(nodes, {}, [&](NodeId v) { return std::pair(-voltage[v], v); });
    for (NodeId at = 0; at < std::ssize(nodes); ++at) {
      ctx.checkpoint();
      const NodeId v = nodes[at];
      place[v] = at;
      double leaving = sink * g.row_sum(v) * voltage[v];
      for (EdgeId arc = g.begin(v); arc < g.end(v); ++arc) {
        const NodeId u = g.target(arc);
        const double current = g.value(arc) * std::abs(voltage[u] - voltage[v]);
        if (exceeds(voltage[v], voltage[u])) leaving += current;
        if (exceeds(voltage[u], voltage[v]))
          inflows_.push_back({place[u], current / out[place[u]]});
      }
      out.push_back(leaving);
      ends_.push_back(inflows_.size());
    }
  }

  std::span<const Inflow> into(NodeId at) const {
    return {inflows_.data() + ends_[at], inflows_.data() + ends_[at + 1]};
  }

  // The current that all paths through the chosen places deliver to the last.
  double captured(NodeId source_at, std::span<const std::uint8_t> chosen) const {
    Buffer<double> arriving(nodes.size(), 0.0);
    arriving[source_at] = out[source_at];
    for (NodeId at = source_at + 1; at < std::ssize(nodes); ++at) {
      if (chosen[at] == 0) continue;
      for (const Inflow& in : into(at)) arriving[at] += arriving[in.from] * in.share;
    }
    return arriving.back();
  }

  Buffer<NodeId> nodes;
  Buffer<double> out;

 private:
  std::vector<Inflow> inflows_;
  std::vector<std::size_t> ends_{0};
};

// The most current that one path delivers to each place with exactly k new nodes.
class Deliveries {
 public:
  Deliveries(const Slope& slope, NodeId source_at, std::span<const std::uint8_t> chosen,
             NodeId budget, Buffer<double>& table, Context& ctx)
      : slope_(slope), source_at_(source_at), chosen_(chosen), width_(budget + 1), table_(table) {
    table.assign(slope.nodes.size() * width_, 0.0);
    row(source_at)[0] = slope.out[source_at];
    with_simd([&]<SimdLevel>() TIEKIT_INLINE {
      for (NodeId at = source_at + 1; at < std::ssize(slope.nodes); ++at) {
        if (at % 64 == 0) ctx.checkpoint();
        const EdgeId cost = 1 - chosen[at];
        double* __restrict const best = row(at) + cost;
        for (const Slope::Inflow& in : slope.into(at)) {
          const double* __restrict const before = row(in.from);
          const double share = in.share;
          for (EdgeId k = 0; k < width_ - cost; ++k) best[k] = std::max(best[k], before[k] * share);
        }
      }
    });
  }

  double to_target(NodeId k) const { return row(last())[k]; }

  // The number of new nodes that delivers most for each; 0 if no path fits.
  NodeId best_cost() const {
    NodeId best = 0;
    for (NodeId k = 1; k < width_; ++k) {
      if (exceeds(to_target(k) / k, best == 0 ? 0 : to_target(best) / best)) best = k;
    }
    return best;
  }

  // Its places, from the target back.
  std::vector<NodeId> path(NodeId k) const {
    std::vector<NodeId> places{last()};
    while (places.back() != source_at_) {
      const NodeId at = places.back();
      const double delivered = row(at)[k];
      k -= 1 - chosen_[at];
      places.push_back(std::ranges::find_if(slope_.into(at), [&](const Slope::Inflow& in) {
                         return !exceeds(delivered, row(in.from)[k] * in.share);
                       })->from);
    }
    return places;
  }

 private:
  double* row(NodeId at) const { return &table_[at * width_]; }
  NodeId last() const { return static_cast<NodeId>(slope_.nodes.size() - 1); }

  const Slope& slope_;
  NodeId source_at_;
  std::span<const std::uint8_t> chosen_;
  EdgeId width_;
  Buffer<double>& table_;
};

}  // namespace

Buffer<NodeId> candidate_nodes(const Csr& g, NodeId source, NodeId target, NodeId count,
                               Context& ctx) {
  Buffer<double> lengths(g.num_arcs());
  parallel_nodes(ctx, g, [&](NodeId u, int /*worker*/) {
    const double degree = g.degree(u);
    for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
      lengths[arc] = std::log1p(degree * degree / g.value(arc));
    }
  });
  const Csr steps = g.with_values(std::move(lengths));
  std::array<Dijkstra, 2> searches{Dijkstra(steps), Dijkstra(steps)};
  searches[0].start(source);
  searches[1].start(target);
  Buffer<std::uint8_t> taken(g.num_nodes(), 0);
  Buffer<NodeId> nodes;
  while (std::ssize(nodes) < count) {
    ctx.checkpoint();
    Dijkstra& nearer = searches[searches[1].next_distance() < searches[0].next_distance() ? 1 : 0];
    if (nearer.next_distance() == kInfinity) break;
    const NodeId v = nearer.settle();
    if (std::exchange(taken[v], 1) == 0) nodes.push_back(v);
  }
  return nodes;
}

Buffer<double> settle_voltages(const Csr& g, NodeId source, NodeId target, double sink,
                               std::span<const double> start, Context& ctx) {
  Bfs search(g, nullptr);
  search.run(source, ctx);
  Buffer<double> voltage(start.begin(), start.end());
  voltage[source] = 1;
  voltage[target] = 0;
  const auto mean_around = [&](NodeId v) {
    double sum = 0;
    double total = 0;
    for (EdgeId arc = g.begin(v); arc < g.end(v); ++arc) {
      sum += g.value(arc) * voltage[g.target(arc)];
      total += g.value(arc);
    }
    return total > 0 ? sum / total : 0;
  };
  for (int sweep = 0; sweep < kMaxSweeps; ++sweep) {
    const double least_that_matters = mean_around(target);
    bool settled = true;
    for (const NodeId v : search.order()) {
      if (v % 256 == 0) ctx.checkpoint();
      if (v == source || v == target) continue;
      const double found = mean_around(v) / (1 + sink);
      const double next = found < 1e-290 ? 0 : found;  // Subnormal numbers are slow.
      settled &= std::abs(next - voltage[v]) <= kSettled * std::max(next, least_that_matters);
      voltage[v] = next;
    }
    if (settled) return voltage;
    ctx.checkpoint();
  }
  throw ConvergenceError("the voltages did not settle; raise sink= or give max_nodes=");
}

std::tuple<Buffer<NodeId>, Buffer<EdgeId>, Buffer<double>, double, double> connecting_paths(
    const Csr& g, NodeId source, NodeId target, double sink, std::span<const double> voltage,
    NodeId budget, Context& ctx) {
  double total = 0;
  for (EdgeId arc = g.begin(target); arc < g.end(target); ++arc) {
    total += g.value(arc) * voltage[g.target(arc)];
  }
  const Slope slope(g, target, sink, voltage, ctx);
  const auto source_at =
      static_cast<NodeId>(std::ranges::find(slope.nodes, source) - slope.nodes.begin());
  if (source_at == std::ssize(slope.nodes)) return {{}, {}, {}, 0.0, total};
  Buffer<std::uint8_t> chosen(slope.nodes.size(), 0);
  chosen[source_at] = chosen.back() = 1;
  Buffer<NodeId> nodes;
  Buffer<EdgeId> ends;
  Buffer<double> delivered;
  Buffer<double> table;
  ctx.expect(budget);
  while (budget > 0) {
    const Deliveries deliveries(slope, source_at, chosen, budget, table, ctx);
    const NodeId cost = deliveries.best_cost();
    if (cost == 0) break;
    const std::vector<NodeId> places = deliveries.path(cost);
    for (auto at = places.rbegin(); at != places.rend(); ++at) {
      chosen[*at] = 1;
      nodes.push_back(slope.nodes[*at]);
    }
    ends.push_back(std::ssize(nodes));
    delivered.push_back(deliveries.to_target(cost));
    budget -= cost;
    ctx.advance(cost);
  }
  return {std::move(nodes), std::move(ends), std::move(delivered),
          slope.captured(source_at, chosen), total};
}

}  // namespace tiekit
