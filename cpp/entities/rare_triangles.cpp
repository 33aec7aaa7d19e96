#include "entities/rare_triangles.hpp"

#include "core/trials.hpp"
#include "core/union_find.hpp"

namespace tiekit {

Buffer<NodePair> rare_triangles(const Csr& names, std::span<const NodeId> holders, Context& ctx) {
  // At random, b and c are tied with chance d(b) d(c) / arcs, and b is one of a's d(a) tries.
  const double most = 0.5 * static_cast<double>(names.num_arcs());
  Buffer<NodePair> pairs;
  Pacer pacer;
  for (NodeId a = 0; a < names.num_nodes(); ++a) {
    UnionFind joined(names.degree(a));
    const auto place = [&](EdgeId arc) { return static_cast<NodeId>(arc - names.begin(a)); };
    for (EdgeId ab = names.begin(a); ab < names.end(a); ++ab) {
      const NodeId b = names.target(ab);
      const double both = static_cast<double>(names.degree(a)) * names.degree(b);
      pacer.spend(1, ctx);
      if (holders[ab] == kNoNode || both >= most) continue;
      for (const NodeId c : names.neighbors(names.degree(a) < names.degree(b) ? a : b)) {
        pacer.spend(1, ctx);
        if (c <= b || both * names.degree(c) >= most) continue;
        const EdgeId ac = names.find_arc(a, c);
        const EdgeId bc = names.find_arc(b, c);
        if (ac == kNoArc || bc == kNoArc || std::min(holders[ac], holders[bc]) == kNoNode) continue;
        if (joined.unite(place(ab), place(ac))) pairs.push_back({holders[ab], holders[ac]});
      }
    }
  }
  return pairs;
}

}  // namespace tiekit
