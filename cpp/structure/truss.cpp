#include "structure/truss.hpp"

#include <algorithm>

#include "structure/triangles.hpp"

namespace tiekit {
namespace {

// An edge goes by the number of its arc from the end with more neighbours, which is the one that
// gets marked. Edges found together then tend to share that end.
class TrussPeeler {
 public:
  TrussPeeler(const Csr& g, Context& ctx)
      : g_(g),
        support_(common_neighbors(g, ctx)),
        edge_of_(g.num_arcs()),
        arc_to_(g.num_nodes(), kNoArc) {
    Buffer<EdgeId> mirror(g.offsets().begin(), g.offsets().end());
    for (NodeId u = 0; u < g.num_nodes(); ++u) {
      if (u % 1024 == 0) ctx.checkpoint();
      for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
        const NodeId v = g.target(arc);
        const EdgeId opposite = mirror[v]++;
        const bool leads = g.degree(u) + (u > v) > g.degree(v);
        edge_of_[arc] = leads ? arc : opposite;
        if (leads) left_.push_back(arc);
      }
    }
  }

  Buffer<NodeId> run(Context& ctx) && {
    ctx.expect(std::ssize(left_));
    std::vector<EdgeId> round;
    for (level_ = 0; !left_.empty(); ++level_) {
      std::erase_if(left_, [&](EdgeId edge) {
        if (support_[edge] == level_) queue_.push_back(edge);
        return support_[edge] <= level_;
      });
      while (!queue_.empty()) {
        round.clear();
        round.swap(queue_);
        if (!std::ranges::is_sorted(round)) std::ranges::sort(round);
        for (const EdgeId edge : round) {
          ctx.checkpoint();
          remove(edge);
        }
        ctx.advance(std::ssize(round));
      }
    }
    Buffer<NodeId> truss(g_.num_arcs());
    parallel_for(ctx, g_.num_arcs(), [&](EdgeId arc) { truss[arc] = -support_[edge_of_[arc]]; });
    return truss;
  }

 private:
  void remove(EdgeId edge) {
    NodeId triangles = std::exchange(support_[edge], -(level_ + 2));
    if (triangles == 0) return;
    const auto offsets = g_.offsets();
    const bool marked = marked_ != kNoNode && edge >= g_.begin(marked_) && edge < g_.end(marked_);
    const auto u =
        marked ? marked_
               : static_cast<NodeId>(std::ranges::upper_bound(offsets, edge) - offsets.begin() - 1);
    const NodeId v = g_.target(edge);
    const auto close = [&](EdgeId from_u, EdgeId from_v) {
      const EdgeId a = edge_of_[from_u];
      const EdgeId b = edge_of_[from_v];
      if ((support_[a] | support_[b]) < 0) return;
      if (--support_[a] == level_) queue_.push_back(a);
      if (--support_[b] == level_) queue_.push_back(b);
      --triangles;
    };
    if (!marked && g_.degree(u) / kMarksPerLookUp > g_.degree(v)) {
      for (EdgeId arc = g_.begin(v); arc < g_.end(v) && triangles > 0; ++arc) {
        if (const EdgeId own = g_.find_arc(u, g_.target(arc)); own != kNoArc) close(own, arc);
      }
      return;
    }
    const EdgeId first = g_.begin(u);
    if (!marked) {
      for (EdgeId arc = first; arc < g_.end(u); ++arc) arc_to_[g_.target(arc)] = arc;
      marked_ = u;
    }
    hits_.resize(g_.degree(v) + 1);
    EdgeId* hit = hits_.data();
    const auto degree = static_cast<std::uint64_t>(g_.degree(u));
    for (EdgeId arc = g_.begin(v), last = g_.end(v); arc < last; ++arc) {
      *hit = arc;
      hit += static_cast<std::uint64_t>(arc_to_[g_.target(arc)] - first) < degree;
    }
    // Most triangles are gone by now, and a branch on each would be a coin toss.
    EdgeId* alive = hits_.data();
    for (const EdgeId arc : std::span(hits_.data(), hit)) {
      *alive = arc;
      alive += (support_[edge_of_[arc]] | support_[edge_of_[arc_to_[g_.target(arc)]]]) >= 0;
    }
    for (const EdgeId arc : std::span(hits_.data(), alive)) close(arc_to_[g_.target(arc)], arc);
  }

  static constexpr NodeId kMarksPerLookUp = 32;

  const Csr& g_;
  Buffer<NodeId> support_;  // An edge's remaining triangles; once removed, minus its truss number.
  Buffer<EdgeId> edge_of_;
  Buffer<EdgeId> arc_to_;  // Stale unless it lies in the marked node's row.
  Buffer<EdgeId> hits_;
  std::vector<EdgeId> left_;
  std::vector<EdgeId> queue_;
  NodeId marked_ = kNoNode;
  NodeId level_ = 0;
};

}  // namespace

Buffer<NodeId> truss_number(const Csr& g, Context& ctx) { return TrussPeeler(g, ctx).run(ctx); }

}  // namespace tiekit
