#include "structure/maximum_clique.hpp"

#include <algorithm>

#include "structure/candidates.hpp"

namespace tiekit {
namespace {

class Search {
 public:
  explicit Search(const Degeneracy& graph) : graph_(graph), slot_(graph.g.num_nodes(), kNoNode) {}

  // The largest clique that starts at `root`, if it has more than `to_beat` nodes; else nothing.
  std::vector<NodeId> run(NodeId root, NodeId to_beat, Context& ctx) {
    std::vector<NodeId> best;
    const auto& core = graph_.peeling.core;
    const auto later = graph_.later.above(root);
    if (std::ssize(later) < to_beat) return best;
    nodes_.assign(later.begin(), later.end());
    // Colouring the best-connected first gives tighter bounds.
    std::ranges::sort(nodes_, std::greater{},
                      [&](NodeId v) { return std::tuple(core[v], graph_.g.degree(v), v); });
    local_.load(graph_.later, nodes_, {}, slot_);
    const int words = local_.words();
    open_.resize((nodes_.size() + 3) * words);
    local_.fill(open_at(0));
    clique_.assign(1, root);
    choices_.clear();
    list_choices(0, to_beat);
    for (unsigned step = 1; !choices_.empty(); ++step) {
      if (step % 64 == 0) ctx.checkpoint();
      const auto [v, depth, bound] = choices_.back();
      choices_.pop_back();
      if (bound <= to_beat) continue;
      clique_.resize(depth + 1);
      clique_.push_back(nodes_[v]);
      clear_bit(open_at(depth), v);
      for (int w = 0; w < words; ++w) open_at(depth + 1)[w] = open_at(depth)[w] & local_.row(v)[w];
      if (first_bit(open_at(depth + 1), words) != kNoNode) {
        list_choices(depth + 1, to_beat);
      } else if (std::ssize(clique_) > to_beat) {
        best = clique_;
        to_beat = static_cast<NodeId>(best.size());
      }
    }
    return best;
  }

 private:
  struct Choice {
    NodeId candidate;
    NodeId depth;
    NodeId bound;  // On the size of a clique that this choice leads to.
  };

  Word* open_at(std::size_t depth) { return open_.data() + depth * local_.words(); }

  void list_choices(NodeId depth, NodeId to_beat) {
    const int words = local_.words();
    Word* const uncolored = open_at(depth + 1);
    Word* const allowed = open_at(depth + 2);
    std::copy_n(open_at(depth), words, uncolored);
    for (NodeId bound = depth + 2; first_bit(uncolored, words) != kNoNode; ++bound) {
      std::copy_n(uncolored, words, allowed);
      for (NodeId v = first_bit(allowed, words); v != kNoNode; v = first_bit(allowed, words)) {
        clear_bit(uncolored, v);
        clear_bit(allowed, v);
        for (int w = v / kWordBits; w < words; ++w) allowed[w] &= ~local_.row(v)[w];
        if (bound > to_beat) choices_.push_back({v, depth, bound});
      }
    }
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
    parallel_ranges(
        ctx, count, g.num_arcs() < 1024 ? count : 4, [&](NodeId begin, NodeId end, int worker) {
          for (NodeId i = begin; i < end; ++i) {
            found[i] = searches.get(worker, graph).run(order[left - 1 - i], to_beat, ctx);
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

}  // namespace tiekit
