#include "structure/holes.hpp"

#include <algorithm>
#include <cmath>

#include "structure/oriented.hpp"
#include "traversal/dyads.hpp"

namespace tiekit {
namespace {

Csr both_ways_added(const Csr& g, Context& ctx) {
  if (!g.directed()) return g;
  const Dyads dyads = dyads_of(g, ctx);
  Buffer<double> sums(dyads.forth.num_arcs());
  parallel_for(ctx, dyads.forth.num_arcs(),
               [&](EdgeId arc) { sums[arc] = dyads.forth.value(arc) + dyads.back.value(arc); });
  return dyads.forth.with_values(std::move(sums));
}

struct Investment {
  double total = 0;
  double largest = 0;

  void add(double strength) {
    total += strength;
    largest = std::max(largest, strength);
  }
};

struct Alter {
  double share;  // Of the ego's ties.
  Investment own;
  double indirect = 0;
};

double hierarchy_of(std::span<const Alter> alters, double constraint, double count) {
  if (count == 1) return 1;
  double sum = 0;
  for (const Alter& alter : alters) {
    const double held = alter.share + alter.indirect;
    const double relative = held * held * count / constraint;
    if (alter.share > 0 && relative > 0) sum += relative * std::log(relative);
  }
  return std::max(0.0, sum / (count * std::log(count)));
}

}  // namespace

std::tuple<Buffer<double>, Buffer<double>, Buffer<double>, Buffer<double>> structural_holes(
    const Csr& g, bool ego_only, bool with_hierarchy, Context& ctx) {
  const Csr ties = both_ways_added(g, ctx);
  const NodeId n = g.num_nodes();
  std::vector<Investment> invested(n);
  parallel_nodes(ctx, ties, [&](NodeId v, int /*worker*/) {
    Investment sum;
    for (EdgeId arc = ties.begin(v); arc < ties.end(v); ++arc) sum.add(ties.value(arc));
    invested[v] = sum;
  });
  Buffer<double> size(n, kNaN);
  Buffer<double> efficiency(n, kNaN);
  Buffer<double> constraint(n, kNaN);
  Buffer<double> hierarchy(n, kNaN);
  PerWorker<std::vector<Alter>> scratch(ctx);
  parallel_egos(ctx, ties, [&](NodeId ego, AlterTies& among, int worker) {
    if (invested[ego].total == 0) return;
    std::vector<Alter>& alters = scratch.get(worker);
    alters.clear();
    for (EdgeId arc = ties.begin(ego); arc < ties.end(ego); ++arc) {
      const double strength = ties.value(arc);
      alters.push_back({strength / invested[ego].total,
                        ego_only ? Investment{strength, strength} : invested[ties.target(arc)]});
    }
    const auto for_each_tie = [&](auto visit) {
      among.for_each(ego, [&](NodeId i, NodeId j, double strength) {
        if (alters[i].share == 0 || alters[j].share == 0) return;
        visit(alters[i], alters[j], strength);
        visit(alters[j], alters[i], strength);
      });
    };
    if (ego_only)
      for_each_tie([](Alter& j, Alter& /*q*/, double strength) { j.own.add(strength); });
    double redundant = 0;
    for_each_tie([&](Alter& j, const Alter& q, double strength) {
      j.indirect += q.share * (strength / q.own.total);
      redundant += q.share * (strength / j.own.largest);
    });
    double count = 0;
    double sum = 0;
    for (const Alter& alter : alters) {
      count += alter.share > 0;
      sum += (alter.share + alter.indirect) * (alter.share + alter.indirect);
    }
    size[ego] = count - redundant;
    efficiency[ego] = size[ego] / count;
    constraint[ego] = sum;
    if (with_hierarchy) hierarchy[ego] = hierarchy_of(alters, sum, count);
  });
  return {std::move(size), std::move(efficiency), std::move(constraint), std::move(hierarchy)};
}

}  // namespace tiekit
