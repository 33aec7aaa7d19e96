// Distances are corrected in all lanes at once: one pass nearest first, then sweeps in that order
// over the nodes that have news. If the lanes disagree too much about the order, a heap finishes
// the job, scanning a node at most once a lane.
#include "traversal/lane_distances.hpp"

#include <algorithm>

#include "core/filled.hpp"

namespace tiekit {
namespace {

double least_in(const Row& row, LaneMask lanes) {
  double least = kInfinity;
  for_each_lane(lanes, [&](int lane) { least = std::min(least, row.lane[lane]); });
  return least;
}

}  // namespace

LaneDistances::LaneDistances(const Csr& g, double least_step)
    : g_(g),
      least_step_(least_step),
      heap_(g.num_nodes()),
      rank_(g.num_nodes(), kNoNode),
      pending_(g.num_nodes(), 0) {}

void LaneDistances::find(std::span<const NodeId> sources, Context& ctx) {
  if (distance_.empty()) distance_ = filled(g_.num_nodes(), Row::filled(kInfinity), ctx);
  for (const NodeId v : order_) {
    distance_[v] = Row::filled(kInfinity);
    rank_[v] = kNoNode;
  }
  order_.clear();
  for (std::size_t lane = 0; lane < sources.size(); ++lane) {
    distance_[sources[lane]].lane[lane] = 0;
    heap_.offer(sources[lane], 0);
  }
  scan_nearest_first(false, ctx);
  if (!sweep_until_final(ctx)) {
    for (const NodeId v : order_) {
      if (pending_[v] != 0) heap_.offer(v, least_in(distance_[v], pending_[v]));
    }
    scan_nearest_first(true, ctx);
  }
}

void LaneDistances::scan_nearest_first(bool until_final, Context& ctx) {
  with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE {
    Row* const distance = distance_.data();
    for (std::int64_t scans = 1; !heap_.empty(); ++scans) {
      if (scans % 1024 == 0) ctx.checkpoint();
      const double key = heap_.least_key();
      const NodeId u = heap_.pop();
      pending_[u] = 0;
      if (!until_final) {
        rank_[u] = static_cast<NodeId>(order_.size());
        order_.push_back(u);
      }
      extend_along<kLevel>(u, [&](EdgeId arc, NodeId v, const auto& via) TIEKIT_INLINE {
        const Lanes<kLevel> known(distance[v]);
        const LaneMask better = via < known;
        via.min(known).store(distance[v]);
        pending_[v] |= better;
        if (until_final) {
          if (better != 0) heap_.offer(v, least_in(distance[v], better));
        } else if ((rank_[v] == kNoNode) & (better != 0)) {
          heap_.offer(v, key + g_.values()[arc]);
        }
      });
    }
  });
}

bool LaneDistances::sweep_until_final(Context& ctx) {
  return with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE {
    Row* const distance = distance_.data();
    LaneMask* const pending = pending_.data();
    // About what the heap could cost, in scans of a node.
    std::int64_t budget = kLanes * std::ssize(order_);
    for (std::int64_t scans = 1; scans > 0; budget -= scans + std::ssize(order_) / 8) {
      if (budget < 0) return false;
      scans = 0;
      for (const NodeId u : order_) {
        if (pending[u] == 0) continue;
        if (++scans % 1024 == 0) ctx.checkpoint();
        pending[u] = 0;
        extend_along<kLevel>(u, [&](EdgeId, NodeId v, const auto& via) TIEKIT_INLINE {
          const Lanes<kLevel> known(distance[v]);
          pending[v] |= via < known;
          via.min(known).store(distance[v]);
        });
      }
    }
    return true;
  });
}

}  // namespace tiekit
