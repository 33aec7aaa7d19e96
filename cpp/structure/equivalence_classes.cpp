#include "structure/equivalence_classes.hpp"

#include <bit>

#include "core/groups.hpp"
#include "core/random.hpp"
#include "core/union_find.hpp"

namespace tiekit {
namespace {

double value_between(const Csr& g, NodeId u, NodeId v) {
  const EdgeId arc = g.find_arc(u, v);
  return arc == kNoArc ? 0 : g.value(arc);
}

// A profile's hash is the sum of these, so that a column can be taken out again.
std::uint64_t entry_hash(std::size_t relation, NodeId column, double value) {
  if (value == 0) return 0;
  return mix_bits(mix_bits((relation << 32) + column + 1) + std::bit_cast<std::uint64_t>(value));
}

}  // namespace

Buffer<NodeId> equivalence_classes(const Profiles& profiles, Context& ctx) {
  const NodeId n = profiles[0].num_nodes();
  Buffer<std::uint64_t> hash(n, 0);
  Buffer<EdgeId> entries(n, 0);
  for (std::size_t relation = 0; relation < profiles.size(); ++relation) {
    const Csr& g = profiles[relation];
    parallel_nodes(ctx, g, [&](NodeId v, int /*worker*/) {
      for (EdgeId arc = g.begin(v); arc < g.end(v); ++arc) {
        hash[v] += entry_hash(relation, g.target(arc), g.value(arc));
        entries[v] += g.value(arc) != 0;
      }
    });
  }
  UnionFind classes(n);
  const auto join_if_alike = [&](NodeId u, NodeId v) {
    if (entries[u] != entries[v] || classes.find(u) == classes.find(v)) return;
    std::uint64_t difference = hash[u] - hash[v];
    for (std::size_t relation = 0; relation < profiles.size(); ++relation) {
      const double tie = value_between(profiles[relation], u, v);
      if (tie != value_between(profiles[relation], v, u)) return;
      difference += entry_hash(relation, u, tie) - entry_hash(relation, v, tie);
    }
    if (difference == 0 && compare(profiles, Likeness::kHamming, u, v) == 0) classes.unite(u, v);
  };
  // Equivalent nodes are tied to each other, or else have the same hash.
  for (NodeId u = 0; u < n; ++u) {
    ctx.checkpoint();
    for (const Csr& g : profiles) {
      for (const NodeId v : g.neighbors(u)) {
        if (v < u) join_if_alike(u, v);
      }
    }
  }
  Buffer<NodeId> last_with(std::bit_ceil(2 * hash.size() + 1), kNoNode);
  for (NodeId v = 0; v < n; ++v) {
    if (v % 1024 == 0) ctx.checkpoint();
    std::size_t slot = hash[v] & (last_with.size() - 1);
    while (last_with[slot] != kNoNode && hash[last_with[slot]] != hash[v]) {
      slot = (slot + 1) & (last_with.size() - 1);
    }
    if (last_with[slot] != kNoNode) join_if_alike(v, last_with[slot]);
    last_with[slot] = v;
  }
  Buffer<NodeId> membership(n);
  for (NodeId v = 0; v < n; ++v) membership[v] = classes.find(v);
  renumber_groups(membership);
  return membership;
}

}  // namespace tiekit
