#include <numeric>

#include "traversal/path_dag.hpp"

namespace tiekit {
namespace {

constexpr LaneMask kAllLanes = ~LaneMask{0};
// What visiting a node costs, in arcs.
constexpr EdgeId kNodeCost = 4;

}  // namespace

HopDagFinder::HopDagFinder(const Csr& g, const Csr& incoming, bool with_arcs)
    : g_(g),
      incoming_(incoming),
      with_arcs_(with_arcs),
      unseen_(g.num_nodes(), kAllLanes),
      in_level_(g.num_nodes(), 0),
      level_(g.num_nodes() + 1),
      reached_(g.num_nodes() + 1) {}

// Logs each arc between the level and an unseen node, with no branch on the data.
template <bool kPull, bool kWithArcs>
void HopDagFinder::scan(std::span<const NodeId> nodes, LaneMask used) {
  const Csr& side = kPull ? incoming_ : g_;
  const EdgeId* const offsets = side.offsets().data();
  const NodeId* const targets = side.targets().data();
  const LaneMask* const own = (kPull ? unseen_ : in_level_).data();
  const LaneMask* const other = (kPull ? in_level_ : unseen_).data();
  NodeId* const near_ends = (kPull ? dag_.to : dag_.from).data();
  NodeId* const far_ends = (kPull ? dag_.from : dag_.to).data();
  LaneMask* const lanes = dag_.lanes.data();
  EdgeId* const arcs = dag_.arc.data();
  const EdgeId arc_base = kPull && g_.directed() ? g_.num_arcs() : 0;
  EdgeId size = dag_.size;
  for (const NodeId x : nodes) {
    const LaneMask mine = own[x] & used;
    for (EdgeId arc = offsets[x], last = offsets[x + 1]; arc < last; ++arc) {
      const NodeId y = targets[arc];
      const LaneMask shared = mine & other[y];
      near_ends[size] = x;
      far_ends[size] = y;
      lanes[size] = shared;
      if constexpr (kWithArcs) arcs[size] = arc_base + arc;
      size += shared != 0;
    }
  }
  dag_.size = size;
}

void HopDagFinder::scan_level(bool pull, std::span<const NodeId> nodes, EdgeId volume,
                              LaneMask used, Context& ctx) {
  dag_.make_room(volume + 16, with_arcs_, ctx);
  for (std::size_t done = 0; done < nodes.size(); done += kGrain) {
    if (volume > 1024) ctx.checkpoint();
    const auto part = nodes.subspan(done, std::min<std::size_t>(kGrain, nodes.size() - done));
    if (with_arcs_) {
      pull ? scan<true, true>(part, used) : scan<false, true>(part, used);
    } else {
      pull ? scan<true, false>(part, used) : scan<false, false>(part, used);
    }
  }
}

const PathDag& HopDagFinder::find(std::span<const NodeId> sources, NodeId first, NodeId last,
                                  Context& ctx) {
  for (const NodeId v : dag_.reached) unseen_[v] = kAllLanes;
  dag_.size = 0;
  NodeId level_size = 0;
  LaneMask used = 0;
  for (const NodeId source : sources) {
    used |= in_level_[source] = LaneMask{1} << level_size;
    level_[level_size++] = source;
  }
  NodeId num_reached = 0;
  EdgeId pull_cost = incoming_.begin(last) - incoming_.begin(first) + kNodeCost * (last - first);
  bool has_pulled = false;
  for (NodeId depth = 1; level_size > 0; ++depth) {
    if (depth % 1024 == 0) ctx.checkpoint();
    const std::span<const NodeId> level(level_.data(), level_size);
    EdgeId push_cost = 0;
    for (const NodeId v : level) {
      const LaneMask before = unseen_[v];
      const LaneMask after = unseen_[v] = before & ~in_level_[v];
      reached_[num_reached] = v;
      num_reached += before == kAllLanes;
      push_cost += g_.degree(v) + kNodeCost;
      pull_cost -= (incoming_.degree(v) + kNodeCost) * ((after & used) == 0);
    }
    const EdgeId level_begin = dag_.size;
    if (pull_cost < push_cost) {
      if (!std::exchange(has_pulled, true)) {
        unfinished_.resize(last - first);
        std::iota(unfinished_.begin(), unfinished_.end(), first);
      }
      std::size_t kept = 0;
      for (const NodeId v : unfinished_) {
        unfinished_[kept] = v;
        kept += (unseen_[v] & used) != 0;
      }
      unfinished_.resize(kept);
      scan_level(true, unfinished_, pull_cost, used, ctx);
    } else {
      scan_level(false, level, push_cost, used, ctx);
    }
    for (const NodeId v : level) in_level_[v] = 0;
    level_size = 0;
    for (EdgeId step = level_begin, end = dag_.size; step < end; ++step) {
      const NodeId v = dag_.to[step];
      const LaneMask before = in_level_[v];
      in_level_[v] = before | dag_.lanes[step];
      level_[level_size] = v;
      level_size += before == 0;
    }
  }
  dag_.reached = {reached_.data(), reached_.data() + num_reached};
  return dag_;
}

}  // namespace tiekit
