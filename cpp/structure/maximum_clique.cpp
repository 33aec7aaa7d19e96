#include "structure/maximum_clique.hpp"

#include <algorithm>

#include "core/relaxed.hpp"
#include "structure/candidates.hpp"

namespace tiekit {
namespace {

// A search has a goal. Its to_beat(clique, for_each_open) is the size that a clique must pass to be
// of use, if it grows from `clique` by open nodes; found(clique) takes one that has.

struct OneLargest {
  NodeId to_beat(std::span<const NodeId> /*clique*/, auto /*for_each_open*/) const { return size; }
  void found(std::span<const NodeId> clique) {
    best.assign(clique.begin(), clique.end());
    size = static_cast<NodeId>(best.size());
  }

  NodeId size;
  std::vector<NodeId> best;
};

// Threads share the sizes, which only rise: who finds what changes the work, and not the result.
struct LargestOfEach {
  NodeId to_beat(std::span<const NodeId> clique, auto for_each_open) const {
    NodeId least = kMaxNodes;
    const auto consider = [&](NodeId v) { least = std::min(least, load_relaxed(sizes[v])); };
    std::ranges::for_each(clique, consider);
    for_each_open(consider);
    return least;
  }
  void found(std::span<const NodeId> clique) const {
    const auto size = static_cast<NodeId>(clique.size());
    for (const NodeId v : clique) {
      NodeId known = load_relaxed(sizes[v]);
      while (known < size && !replace_relaxed(sizes[v], known, size))
        known = load_relaxed(sizes[v]);
    }
  }

  std::span<NodeId> sizes;
};

class Search {
 public:
  explicit Search(const Degeneracy& graph) : graph_(graph), slot_(graph.g.num_nodes(), kNoNode) {}

  // Searches the cliques that start at `root`.
  template <class Goal>
  void run(NodeId root, Goal& goal, Context& ctx) {
    const auto& core = graph_.peeling.core;
    const auto later = graph_.later.above(root);
    clique_.assign(1, root);
    const NodeId at_first =
        goal.to_beat(clique_, [&](auto visit) { std::ranges::for_each(later, visit); });
    if (std::ssize(later) < at_first) return;
    nodes_.assign(later.begin(), later.end());
    // Colouring the best-connected first gives tighter bounds.
    if (std::ssize(later) > kFewCandidates) {
      std::ranges::sort(nodes_, std::greater{},
                        [&](NodeId v) { return std::tuple(core[v], graph_.g.degree(v), v); });
    }
    local_.load(graph_.later, nodes_, {}, slot_);
    open_.resize(std::max(open_.size(), (nodes_.size() + 3) * local_.words()));
    local_.fill(open_at(0));
    local_.words() == 1 ? branch<1>(goal, at_first, ctx) : branch<0>(goal, at_first, ctx);
  }

 private:
  static constexpr NodeId kFewCandidates = 32;

  struct Choice {
    NodeId candidate;
    NodeId depth;
    NodeId bound;  // On the size of a clique that this choice leads to.
  };

  Word* open_at(std::size_t depth) { return open_.data() + depth * local_.words(); }

  // kWords is 0 where it is not known.
  template <int kWords, class Goal>
  void branch(Goal& goal, NodeId at_first, Context& ctx) {
    const int words = kWords != 0 ? kWords : local_.words();
    list_choices<kWords>(goal, 0, at_first);
    for (unsigned step = 1; !choices_.empty(); ++step) {
      if (step % 64 == 0) ctx.checkpoint();
      const auto [v, depth, bound] = choices_.back();
      choices_.pop_back();
      clique_.resize(depth + 1);
      clique_.push_back(nodes_[v]);
      clear_bit(open_at(depth), v);
      Word* const open = open_at(depth + 1);
      for (int w = 0; w < words; ++w) open[w] = open_at(depth)[w] & local_.row(v)[w];
      const auto for_each_open = [&](auto visit) {
        for_each_bit(open, words, [&](NodeId i) { visit(nodes_[i]); });
      };
      const NodeId to_beat = goal.to_beat(clique_, for_each_open);
      if (bound > to_beat) list_choices<kWords>(goal, depth + 1, to_beat);
    }
  }

  template <int kWords, class Goal>
  void list_choices(Goal& goal, NodeId depth, NodeId to_beat) {
    const int words = kWords != 0 ? kWords : local_.words();
    Word* const uncolored = open_at(depth + 1);
    Word* const allowed = open_at(depth + 2);
    std::copy_n(open_at(depth), words, uncolored);
    const std::size_t earlier = choices_.size();
    NodeId bound = depth + 1;
    NodeId with_all = bound;
    while (first_bit(uncolored, words) != kNoNode) {
      ++bound;
      std::copy_n(uncolored, words, allowed);
      for (int w = 0; w < words; ++w) {
        for (Word rest = allowed[w]; rest != 0;) {
          const NodeId v = w * kWordBits + std::countr_zero(rest);
          const Word* const row = local_.row(v);
          uncolored[w] ^= rest & -rest;
          rest &= (rest - 1) & ~row[w];
          for (int later = w + 1; later < words; ++later) allowed[later] &= ~row[later];
          if (bound > to_beat) choices_.push_back({v, depth, bound});
          ++with_all;
        }
      }
    }
    // Where each open node has a colour of its own, they are all tied.
    if (bound < with_all || bound <= to_beat) return;
    choices_.resize(earlier);
    for_each_bit(open_at(depth), words, [&](NodeId i) { clique_.push_back(nodes_[i]); });
    goal.found(clique_);
  }

  const Degeneracy& graph_;
  Buffer<NodeId> slot_;
  std::vector<NodeId> nodes_;
  Candidates local_;
  std::vector<Word> open_;
  std::vector<Choice> choices_;
  std::vector<NodeId> clique_;
};

// Grows a clique from the innermost core outwards, which settles many graphs at once.
std::vector<NodeId> greedy_clique(const Degeneracy& graph) {
  std::vector<NodeId> clique;
  Buffer<NodeId> tied(graph.g.num_nodes(), 0);
  for (auto v = graph.peeling.order.rbegin(); v != graph.peeling.order.rend(); ++v) {
    if (tied[*v] < std::ssize(clique)) continue;
    clique.push_back(*v);
    for (const NodeId w : graph.g.neighbors(*v)) ++tied[w];
  }
  return clique;
}

}  // namespace

std::vector<NodeId> maximum_clique(const Csr& g, Context& ctx) {
  constexpr NodeId kFirstWave = 64;
  const Degeneracy graph(g, ctx);
  const Buffer<NodeId>& order = graph.peeling.order;
  std::vector<NodeId> best = greedy_clique(graph);
  PerWorker<Search> searches(ctx);
  std::vector<std::vector<NodeId>> found;
  ctx.expect(g.num_nodes());
  // Roots go in waves that share one bound, so that the threads cannot change which clique wins.
  for (NodeId left = g.num_nodes();
       left > 0 && graph.peeling.core[order[left - 1]] >= std::ssize(best);) {
    const NodeId count = std::min(left, kFirstWave + (g.num_nodes() - left) / 8);
    const auto to_beat = static_cast<NodeId>(best.size());
    found.assign(count, {});
    parallel_ranges(ctx, count, g.num_arcs() < 1024 ? count : 4,
                    [&](NodeId begin, NodeId end, int worker) {
                      for (NodeId i = begin; i < end; ++i) {
                        OneLargest goal{to_beat, {}};
                        searches.get(worker, graph).run(order[left - 1 - i], goal, ctx);
                        found[i] = std::move(goal.best);
                      }
                    });
    for (std::vector<NodeId>& clique : found) {
      if (clique.size() > best.size()) best = std::move(clique);
    }
    left -= count;
    ctx.advance(count);
  }
  std::ranges::sort(best);
  return best;
}

Buffer<NodeId> clique_numbers(const Csr& g, Context& ctx) {
  const Degeneracy graph(g, ctx);
  Buffer<NodeId> sizes(g.num_nodes());
  parallel_for(ctx, g.num_nodes(), [&](NodeId v) { sizes[v] = 1 + (g.degree(v) > 0); });
  const LargestOfEach goal{sizes};
  PerWorker<Search> searches(ctx);
  parallel_scans(ctx, g,
                 [&](NodeId v, int worker) { searches.get(worker, graph).run(v, goal, ctx); });
  return sizes;
}

}  // namespace tiekit
