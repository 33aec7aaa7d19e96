#include "structure/cliques.hpp"

#include <numeric>

#include "core/simd.hpp"
#include "structure/candidates.hpp"

namespace tiekit {
namespace {

constexpr NodeId kLanes = 32;
constexpr EdgeId kArcsPerLane = 256;
constexpr std::size_t kMembersPerBatch = 1 << 14;

struct Wanted {
  NodeId min_size;
  NodeId max_size;
  bool maximal;
};

// A search over every `stride`-th root, which can stop when its batch is full and go on later.
class alignas(128) Lane {
 public:
  Lane(const Degeneracy& graph, Wanted wanted, NodeId first, NodeId stride)
      : graph_(graph), wanted_(wanted), next_root_(first), stride_(stride) {}

  TIEKIT_INLINE void fill_batch(std::span<NodeId> slot, Context& ctx) {
    members.clear();
    ends.clear();
    std::int64_t roots = 0;
    for (unsigned step = 1; members.size() < kMembersPerBatch; ++step) {
      if (step % 256 == 0 || local_.words() > 2) {
        ctx.advance(std::exchange(roots, 0));
        ctx.checkpoint();
      }
      if (!barred_begin_.empty()) {
        local_.words() == 1 ? branch<1>() : branch<0>();
      } else if (next_root_ < graph_.g.num_nodes()) {
        start(static_cast<NodeId>(next_root_), slot);
        next_root_ += stride_;
        ++roots;
      } else {
        break;
      }
    }
    ctx.advance(roots);
  }

  std::vector<NodeId> members;
  std::vector<EdgeId> ends;

 private:
  // Each depth has three sets of candidates: those in the clique, those that could join it, and
  // those of the second kind that are still to be tried.
  enum Set { kChosen, kOpen, kToTry, kNumSets };
  Word* set_at(std::size_t depth, Set set) {
    return sets_.data() + (depth * kNumSets + set) * local_.words();
  }

  TIEKIT_INLINE void start(NodeId root, std::span<NodeId> slot) {
    const auto later = graph_.later.above(root);
    const auto neighbors = graph_.g.neighbors(root);
    if (std::ssize(later) + 1 < wanted_.min_size) return;
    if (wanted_.maximal && later.empty() && !neighbors.empty()) return;
    root_ = root;
    local_.load(graph_.later, later, neighbors.first(wanted_.maximal ? neighbors.size() : 0), slot);
    sets_.resize(std::max(sets_.size(), (later.size() + 1) * kNumSets * local_.words()));
    std::fill_n(set_at(0, kChosen), local_.words(), 0);
    local_.fill(set_at(0, kOpen));
    barred_.resize(local_.num_rows() - local_.size());
    std::iota(barred_.begin(), barred_.end(), local_.size());
    if (worth_branching<0>(0, 0)) barred_begin_.push_back(0);
  }

  // Tries the next candidate at the deepest level. kWords is 0 where it is not known.
  template <int kWords>
  TIEKIT_INLINE void branch() {
    const int words = kWords != 0 ? kWords : local_.words();
    const std::size_t depth = barred_begin_.size() - 1;
    const NodeId v = first_bit(set_at(depth, kToTry), words);
    if (v == kNoNode) {
      barred_.resize(barred_begin_.back());
      barred_begin_.pop_back();
      return;
    }
    clear_bit(set_at(depth, kToTry), v);
    clear_bit(set_at(depth, kOpen), v);
    for (int w = 0; w < words; ++w) {
      set_at(depth + 1, kChosen)[w] = set_at(depth, kChosen)[w];
      set_at(depth + 1, kOpen)[w] = set_at(depth, kOpen)[w] & local_.row(v)[w];
    }
    set_bit(set_at(depth + 1, kChosen), v);
    if (wanted_.maximal) barred_.push_back(v);
    const std::size_t begin = barred_.size();
    barred_.resize(2 * begin - barred_begin_.back());
    std::size_t end = begin;
    for (std::size_t i = barred_begin_.back(); i < begin; ++i) {
      barred_[end] = barred_[i];
      end += has_bit(local_.row(barred_[i]), v);
    }
    barred_.resize(end);
    if (worth_branching<kWords>(depth + 1, begin)) {
      barred_begin_.push_back(begin);
    } else {
      barred_.resize(begin);
    }
  }

  // Reports the clique at this depth if it is one that is wanted, and chooses what to try next.
  template <int kWords>
  TIEKIT_INLINE bool worth_branching(std::size_t depth, std::size_t barred_begin) {
    const int words = kWords != 0 ? kWords : local_.words();
    Word* const chosen = set_at(depth, kChosen);
    const Word* const open = set_at(depth, kOpen);
    Word* const to_try = set_at(depth, kToTry);
    const auto size = static_cast<NodeId>(depth + 1);
    const NodeId num_open = count_common(open, open, words);
    if (size + num_open < wanted_.min_size) return false;
    if (!wanted_.maximal) {
      if (size >= wanted_.min_size) report(chosen, words);
      std::copy_n(open, words, to_try);
      return size < wanted_.max_size;
    }
    NodeId pivot = kNoNode;
    NodeId most = -1;
    const auto consider = [&](NodeId v) TIEKIT_INLINE {
      const NodeId ties = count_common(local_.row(v), open, words);
      pivot = ties > most ? v : pivot;
      most = std::max(most, ties);
      return ties;
    };
    for (const NodeId v : std::span(barred_).subspan(barred_begin)) {
      if (consider(v) == num_open) return false;
    }
    EdgeId inner_ties = 0;
    for_each_bit(open, words, [&](NodeId v) TIEKIT_INLINE { inner_ties += consider(v); });
    if (inner_ties == EdgeId{num_open} * (num_open - 1)) {
      for (int w = 0; w < words; ++w) chosen[w] |= open[w];
      if (size + num_open <= wanted_.max_size) report(chosen, words);
      return false;
    }
    for (int w = 0; w < words; ++w) to_try[w] = open[w] & ~local_.row(pivot)[w];
    return size < wanted_.max_size;
  }

  TIEKIT_INLINE void report(const Word* chosen, int words) {
    const std::size_t begin = members.size();
    members.resize(begin + count_common(chosen, chosen, words) + 1);
    NodeId* const clique = members.data() + begin;
    NodeId count = 0;
    NodeId below_root = 0;
    for_each_bit(chosen, words, [&](NodeId i) {
      const NodeId v = local_.nodes()[i];
      clique[count++ + (v > root_)] = v;
      below_root += v < root_;
    });
    clique[below_root] = root_;
    ends.push_back(std::ssize(members));
  }

  const Degeneracy& graph_;
  Wanted wanted_;
  std::int64_t next_root_;
  NodeId stride_;
  NodeId root_ = kNoNode;
  Candidates local_;
  std::vector<Word> sets_;
  // For each depth, the rows that would extend the clique but whose cliques are found elsewhere.
  Buffer<NodeId> barred_;
  std::vector<std::size_t> barred_begin_;
};

}  // namespace

struct CliqueStream::State {
  Degeneracy graph;
  std::vector<Lane> lanes;
  // One for each worker. Made anew for each batch, they would cost more than a sparse graph's
  // search.
  std::vector<Buffer<NodeId>> slots;
};

CliqueStream::CliqueStream(const Csr& g, NodeId min_size, NodeId max_size, bool maximal,
                           Context& ctx)
    : state_(std::make_shared<State>(State{Degeneracy(g, ctx), {}, {}})) {
  const auto count = static_cast<NodeId>(std::min<EdgeId>(kLanes, 1 + g.num_arcs() / kArcsPerLane));
  for (NodeId first = 0; first < count; ++first) {
    state_->lanes.emplace_back(state_->graph, Wanted{min_size, max_size, maximal}, first, count);
  }
}

std::tuple<Buffer<NodeId>, Buffer<EdgeId>> CliqueStream::next(Context& ctx) {
  std::vector<Lane>& lanes = state_->lanes;
  state_->slots.resize(ctx.threads());
  parallel_tasks(ctx, std::ssize(lanes), [&](std::int64_t task, int worker) {
    Buffer<NodeId>& slot = state_->slots[worker];
    slot.resize(state_->graph.g.num_nodes(), kNoNode);
    with_simd([&]<SimdLevel>() TIEKIT_INLINE { lanes[task].fill_batch(slot, ctx); });
  });
  Buffer<NodeId> members;
  Buffer<EdgeId> ends;
  for (const Lane& lane : lanes) {
    for (const EdgeId end : lane.ends) ends.push_back(std::ssize(members) + end);
    members.insert(members.end(), lane.members.begin(), lane.members.end());
  }
  return {std::move(members), std::move(ends)};
}

}  // namespace tiekit
