#include "search/high_degree.hpp"

namespace tiekit {
namespace {

class Walker {
 public:
  Walker(const Csr& g, int radius, bool at_random, std::int64_t max_hops, bool counts_seen)
      : g_(g),
        radius_(radius),
        at_random_(at_random),
        max_hops_(max_hops),
        counts_seen_(counts_seen),
        flags_(g.num_nodes(), 0) {}

  void walk(NodePair pair, Random& random, Trail& trail, Context& ctx) {
    for (const NodeId v : flagged_) flags_[v] = 0;
    flagged_.clear();
    stack_.clear();
    options_.clear();
    NodeId holder = pair.source;
    while (true) {
      const bool is_new = flag(holder, kVisited);
      pacer_.spend(is_new ? g_.degree(holder) + 16 : 16, ctx);
      if (counts_seen_) {
        if (is_new) look_around(holder);
        trail.notes.push_back(static_cast<NodeId>(flagged_.size()));
      }
      if (holder == pair.target || std::ssize(trail.nodes) > max_hops_) return;
      NodeId next = is_new ? toward(holder, pair.target) : kNoNode;
      if (next == kNoNode) {
        if (is_new) list_options(holder);
        next = step(random);
      }
      if (next == kNoNode) return;
      trail.nodes.push_back(holder = next);
    }
  }

 private:
  enum Flag : std::uint8_t { kSeen = 1, kLookedFrom = 2, kVisited = 4 };
  struct Frame {
    NodeId node;
    std::int64_t first_option;
  };

  // Returns whether the flag is new.
  bool flag(NodeId v, Flag flag) {
    if (flags_[v] == 0) flagged_.push_back(v);
    return (std::exchange(flags_[v], flags_[v] | flag) & flag) == 0;
  }

  void look_around(NodeId holder) {
    for (const NodeId u : g_.neighbors(holder)) {
      flag(u, kSeen);
      if (radius_ < 2 || !flag(u, kLookedFrom)) continue;
      for (const NodeId v : g_.neighbors(u)) flag(v, kSeen);
    }
  }

  // The next hop, if the holder can see the target.
  NodeId toward(NodeId holder, NodeId target) const {
    if (g_.find_arc(holder, target) != kNoArc) return target;
    if (radius_ < 2) return kNoNode;
    for (const NodeId v : g_.neighbors(holder)) {
      const bool knows =
          (g_.directed() ? g_.find_arc(v, target) : g_.find_arc(target, v)) != kNoArc;
      if (knows) return v;
    }
    return kNoNode;
  }

  void list_options(NodeId holder) {
    stack_.push_back({holder, std::ssize(options_)});
    for (const NodeId v : g_.neighbors(holder)) {
      if ((flags_[v] & kVisited) == 0) options_.emplace_back(g_.degree(v), -v);
    }
    if (!at_random_) std::make_heap(options_.begin() + stack_.back().first_option, options_.end());
  }

  // An unvisited neighbour, or else the node that the message first came from.
  NodeId step(Random& random) {
    const std::int64_t first = stack_.back().first_option;
    while (std::ssize(options_) > first) {
      if (at_random_) {
        std::swap(options_[first + random.below(std::ssize(options_) - first)], options_.back());
      } else {
        std::pop_heap(options_.begin() + first, options_.end());
      }
      const NodeId v = -options_.back().second;
      options_.pop_back();
      if ((flags_[v] & kVisited) == 0) return v;
    }
    stack_.pop_back();
    return stack_.empty() ? kNoNode : stack_.back().node;
  }

  const Csr& g_;
  int radius_;
  bool at_random_;
  std::int64_t max_hops_;
  bool counts_seen_;
  Buffer<std::uint8_t> flags_;
  Buffer<NodeId> flagged_;
  Buffer<Frame> stack_;
  std::vector<std::pair<NodeId, NodeId>> options_;  // (degree, -node), one run for each frame.
  Pacer pacer_;
};

}  // namespace

Walks high_degree_walks(const Csr& g, int radius, bool at_random, std::span<const NodePair> pairs,
                        std::int64_t max_hops, bool keep, std::uint64_t seed, Context& ctx) {
  PerWorker<Walker> walkers(ctx);
  const auto walk = [&](NodePair pair, Random& random, Trail& trail, int worker) {
    walkers.get(worker, g, radius, at_random, max_hops, keep).walk(pair, random, trail, ctx);
  };
  return run_walks(pairs, keep, seed, 0, ctx, walk);
}

}  // namespace tiekit
