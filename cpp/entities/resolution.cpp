#include "entities/resolution.hpp"

#include <cmath>
#include <iterator>
#include <queue>

#include "core/filled.hpp"
#include "core/groups.hpp"
#include "core/union_find.hpp"

namespace tiekit {
namespace {

// Sorted and distinct.
using Ids = std::vector<NodeId>;

Ids united(std::span<const NodeId> a, std::span<const NodeId> b) {
  Ids both;
  both.reserve(a.size() + b.size());
  std::ranges::set_union(a, b, std::back_inserter(both));
  return both;
}

struct Candidate {
  double similarity;
  NodeId a;
  NodeId b;

  bool operator<(const Candidate& other) const {
    return std::tie(similarity, other.a, other.b) < std::tie(other.similarity, a, b);
  }
};

class Clusters {
 public:
  Clusters(const Csr& together, std::span<const NodeId> name_of, const Csr& alike, double alpha,
           double threshold, bool rare_first, Context& ctx)
      : name_of_(name_of),
        alike_(alike),
        alpha_(alpha),
        threshold_(threshold),
        rare_first_(rare_first),
        sets_(together.num_nodes()),
        bearers_(alike.num_nodes()),
        seen_(filled<std::int64_t>(name_of.size(), 0, ctx)) {
    neighbors_.reserve(name_of.size());
    merged_names_.reserve(name_of.size());
    for (NodeId r = 0; r < together.num_nodes(); ++r) {
      if (r % 1024 == 0) ctx.checkpoint();
      neighbors_.emplace_back(together.neighbors(r).begin(), together.neighbors(r).end());
      merged_names_.emplace_back();
      bearers_[name_of[r]].push_back(r);
    }
  }

  NodeId find(NodeId r) { return sets_.find(r); }
  bool occur_together(NodeId a, NodeId b) const {
    return std::ranges::binary_search(neighbors_[a], b);
  }

  // Whether each has a name in full, and they have none in common.
  bool differ_in_full(NodeId a, NodeId b, std::span<const std::uint8_t> in_full) const {
    const auto is_full = [&](NodeId name) { return in_full[name] != 0; };
    const auto is_shared = [&](NodeId name) {
      return is_full(name) && std::ranges::binary_search(names(b), name);
    };
    return std::ranges::any_of(names(a), is_full) && std::ranges::any_of(names(b), is_full) &&
           std::ranges::none_of(names(a), is_shared);
  }

  // Returns the neighbours of the cluster whose number is gone.
  Ids merge(NodeId a, NodeId b) {
    sets_.unite(a, b);
    if (find(a) != a) std::swap(a, b);
    Ids moved = std::exchange(neighbors_[b], {});
    for (const NodeId c : moved) {
      Ids& theirs = neighbors_[c];
      theirs.erase(std::ranges::lower_bound(theirs, b));
      const auto place = std::ranges::lower_bound(theirs, a);
      if (place == theirs.end() || *place != a) theirs.insert(place, a);
    }
    neighbors_[a] = united(neighbors_[a], moved);
    std::erase(neighbors_[a], a);
    merged_names_[a] = united(names(a), names(b));
    merged_names_[b] = Ids();
    return moved;
  }

  // Every rise in a similarity is queued when it happens; a fall is found when the pair comes up.
  void agglomerate(Context& ctx) {
    for (NodeId c = 0; c < std::ssize(name_of_); ++c) {
      if (find(c) == c) queue_pairs(c, c + 1, ctx);
    }
    while (!queue_.empty()) {
      ctx.checkpoint();
      const auto [queued, a, b] = queue_.top();
      queue_.pop();
      if (find(a) != a || find(b) != b) continue;
      if (similarity(a, b) != queued) {
        queue_pair(a, b);
        continue;
      }
      const Ids moved = merge(a, b);
      queue_pairs(find(a), 0, ctx);
      if (alpha_ == 0) continue;
      for (const NodeId c : rare_first_ ? neighbors_[find(a)] : moved) queue_pairs(c, 0, ctx);
    }
  }

 private:
  std::span<const NodeId> names(NodeId c) const {
    return merged_names_[c].empty() ? name_of_.subspan(c, 1) : std::span(merged_names_[c]);
  }

  double weight(NodeId c) const {
    return rare_first_ ? 1 / std::log1p(static_cast<double>(neighbors_[c].size())) : 1;
  }

  // Negative for clusters that must stay apart.
  double similarity(NodeId a, NodeId b) const {
    if (occur_together(a, b)) return -1;
    double by_name = -1;
    for (const NodeId x : names(a)) {
      for (const NodeId y : names(b)) {
        const EdgeId arc = alike_.find_arc(x, y);
        if (arc != kNoArc) by_name = std::max(by_name, alike_.value(arc));
      }
    }
    if (by_name < 0) return -1;
    if (neighbors_[a].size() > neighbors_[b].size()) std::swap(a, b);
    double shared = 0;
    double all = rare_first_ ? 0 : static_cast<double>(neighbors_[b].size());
    for (const NodeId c : neighbors_[a]) (occur_together(b, c) ? shared : all) += weight(c);
    if (shared == 0) return (1 - alpha_) * by_name;
    if (rare_first_) {
      for (const NodeId c : neighbors_[b]) all += weight(c);
    }
    return (1 - alpha_) * by_name + alpha_ * shared / all;
  }

  void queue_pair(NodeId a, NodeId b) {
    const double value = similarity(a, b);
    if (value >= threshold_) queue_.push({value, a, b});
  }

  // Where a name alone cannot merge, the clusters two hops from c are the only candidates too, and
  // for a common name they are far fewer than its bearers.
  bool company_is_fewer(NodeId c) const {
    if (1 - alpha_ >= threshold_) return false;
    std::int64_t spare = 0;
    for (const NodeId own : names(c)) {
      for (const NodeId name : alike_.neighbors(own)) spare += std::ssize(bearers_[name]);
    }
    return std::ranges::all_of(neighbors_[c], [&](NodeId shared) {
      spare -= std::ssize(neighbors_[shared]);
      return spare > 0;
    });
  }

  // Queues c with each cluster from `first` on that bears a comparable name.
  void queue_pairs(NodeId c, NodeId first, Context& ctx) {
    ctx.checkpoint();
    seen_[c] = ++visit_;
    const auto queue_with = [&](const Ids& others) {
      for (const NodeId d : others) {
        if (d < first || std::exchange(seen_[d], visit_) == visit_) continue;
        queue_pair(std::min(c, d), std::max(c, d));
      }
    };
    if (company_is_fewer(c)) {
      for (const NodeId shared : neighbors_[c]) queue_with(neighbors_[shared]);
      return;
    }
    for (const NodeId own : names(c)) {
      for (const NodeId name : alike_.neighbors(own)) {
        Ids& bearers = bearers_[name];
        if (std::ranges::any_of(bearers, [&](NodeId d) { return find(d) != d; })) {
          for (NodeId& d : bearers) d = find(d);
          std::ranges::sort(bearers);
          bearers.erase(std::ranges::unique(bearers).begin(), bearers.end());
        }
        queue_with(bearers);
      }
    }
  }

  std::span<const NodeId> name_of_;
  const Csr& alike_;
  double alpha_;
  double threshold_;
  bool rare_first_;
  UnionFind sets_;
  std::vector<Ids> neighbors_;
  // Empty for a lone reference: millions of small lists would be slow to free.
  std::vector<Ids> merged_names_;
  std::vector<Ids> bearers_;
  Buffer<std::int64_t> seen_;
  std::int64_t visit_ = 0;
  std::priority_queue<Candidate> queue_;
};

}  // namespace

Buffer<NodeId> resolve_references(const Csr& together, std::span<const NodeId> name_of,
                                  const Csr& alike, std::span<const NodePair> known,
                                  std::span<const NodePair> likely,
                                  std::span<const std::uint8_t> in_full, double alpha,
                                  double threshold, bool rare_first, Context& ctx) {
  Clusters clusters(together, name_of, alike, alpha, threshold, rare_first, ctx);
  const auto merge_all = [&](std::span<const NodePair> pairs, bool certain) {
    for (const auto [x, y] : pairs) {
      ctx.checkpoint();
      const NodeId a = clusters.find(x);
      const NodeId b = clusters.find(y);
      if (a == b) continue;
      if (certain || !(clusters.occur_together(a, b) || clusters.differ_in_full(a, b, in_full))) {
        clusters.merge(a, b);
      }
    }
  };
  merge_all(known, true);
  merge_all(likely, false);
  clusters.agglomerate(ctx);
  Buffer<NodeId> entity(name_of.size());
  for (NodeId r = 0; r < std::ssize(entity); ++r) entity[r] = clusters.find(r);
  renumber_groups(entity);
  return entity;
}

}  // namespace tiekit
