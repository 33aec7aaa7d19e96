// A graph as the methods that move nodes see it: without direction or self-loops.
#pragma once

#include <array>
#include <type_traits>

#include "core/csr.hpp"

namespace tiekit::community {

// W is the type of a summed weight: a count for a graph without values, which halves the memory
// of coarse graphs, and otherwise double.
template <class W>
class Ties {
 public:
  // Rows need not be sorted or adjacent. Null weights are all 1.
  struct Rows {
    const EdgeId* begin = nullptr;
    const EdgeId* end = nullptr;
    const NodeId* targets = nullptr;
    const W* weights = nullptr;
  };

  Ties(NodeId num_nodes, EdgeId num_arcs, Rows rows)
      : num_nodes_(num_nodes), num_arcs_(num_arcs), rows_{rows} {}

  // A directed graph becomes A + Aᵀ, read from its two halves. g must outlive the view.
  Ties(const Csr& g, Context& ctx) : Ties(g.num_nodes(), g.num_arcs(), rows_of(g)) {
    if (!g.directed()) return;
    rows_[1] = rows_of(g.transposed(ctx));
    num_arcs_ *= 2;
  }

  NodeId num_nodes() const { return num_nodes_; }
  EdgeId num_arcs() const { return num_arcs_; }
  bool directed() const { return rows_[1].begin != nullptr; }
  EdgeId degree(NodeId v) const {
    const auto& [out, in] = rows_;
    return out.end[v] - out.begin[v] + (in.begin != nullptr ? in.end[v] - in.begin[v] : 0);
  }

  // Calls visit(u, weight) for each tie of v that has a weight above zero.
  template <class Visit>
  [[gnu::always_inline]] void for_each(NodeId v, Visit visit) const {
    for (const Rows& rows : rows_) {
      if (rows.begin == nullptr) break;
      const NodeId* const targets = rows.targets;
      const W* const weights = rows.weights;
      const EdgeId end = rows.end[v];
      if (weights == nullptr) {
        for (EdgeId arc = rows.begin[v]; arc < end; ++arc) {
          if (targets[arc] != v) visit(targets[arc], W{1});
        }
      } else {
        for (EdgeId arc = rows.begin[v]; arc < end; ++arc) {
          if (targets[arc] != v && weights[arc] > 0) visit(targets[arc], weights[arc]);
        }
      }
    }
  }

  // For a loop that is at position i of `nodes`, which lie anywhere in memory.
  void prefetch_ahead(std::span<const NodeId> nodes, std::size_t i) const {
    if (i + 8 >= nodes.size()) return;
    const Rows& rows = rows_[0];
    __builtin_prefetch(rows.begin + nodes[i + 8]);
    const EdgeId arc = rows.begin[nodes[i + 3]];
    __builtin_prefetch(rows.targets + arc);
    if (rows.weights != nullptr) __builtin_prefetch(rows.weights + arc);
  }

 private:
  static Rows rows_of(const Csr& g) {
    Rows rows{g.offsets().data(), g.offsets().data() + 1, g.targets().data()};
    if constexpr (std::is_same_v<W, double>) {
      if (g.weighted()) rows.weights = g.values().data();
    }
    return rows;
  }

  NodeId num_nodes_;
  EdgeId num_arcs_;
  std::array<Rows, 2> rows_;
};

// Calls body with g's Ties of the fitting type.
template <class Body>
auto with_ties(const Csr& g, Context& ctx, Body body) {
  if (g.weighted() || g.num_arcs() > kMaxNodes) return body(Ties<double>(g, ctx));
  return body(Ties<std::uint32_t>(g, ctx));
}

// The weight from some nodes to each group, in a dense table that is cleared as it is read.
template <class W>
class Tally {
 public:
  explicit Tally(NodeId num_groups) : sums_(num_groups, 0), groups_(num_groups + 1) {}

  // Adds each tie of v to group_of(neighbour).
  template <class GroupOf>
  [[gnu::always_inline]] void add(const Ties<W>& ties, NodeId v, GroupOf group_of) {
    W* const sums = sums_.data();
    NodeId* const groups = groups_.data();
    std::size_t count = count_;
    ties.for_each(v, [&](NodeId u, W weight) {
      const NodeId group = group_of(u);
      const W before = sums[group];
      groups[count] = group;
      count += before == 0;
      sums[group] = before + weight;
    });
    count_ = count;
  }

  // Returns one group's weight, and leaves zero in its place.
  W take(NodeId group) { return std::exchange(sums_[group], 0); }

  // Calls visit(group, weight) in order of first appearance, and empties the table.
  template <class Visit>
  [[gnu::always_inline]] void drain(Visit visit) {
    W* const sums = sums_.data();
    for (const NodeId group : std::span(groups_.data(), std::exchange(count_, 0))) {
      visit(group, std::exchange(sums[group], 0));
    }
  }

 private:
  Buffer<W> sums_;
  Buffer<NodeId> groups_;
  std::size_t count_ = 0;
};

// One Tally for each worker, made on first use.
template <class W>
class Tallies {
 public:
  Tallies(const Ties<W>& largest, const Context& ctx) : size_(largest.num_nodes()), tables_(ctx) {}

  Tally<W>& get(int worker) { return tables_.get(worker, size_); }

 private:
  NodeId size_;
  PerWorker<Tally<W>> tables_;
};

}  // namespace tiekit::community
