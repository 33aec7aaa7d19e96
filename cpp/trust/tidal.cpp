#include "trust/tidal.hpp"

#include "core/trials.hpp"

namespace tiekit {
namespace {

constexpr NodeId kUnreached = kMaxNodes;

class Tide {
 public:
  Tide(const Csr& g, const Csr& incoming, NodeId max_depth)
      : g_(g),
        incoming_(incoming),
        max_depth_(max_depth),
        depth_(g.num_nodes(), kUnreached),
        rated_at_(g.num_nodes(), kUnreached),
        strength_(g.num_nodes()),
        sums_(g.num_nodes(), Sums{}) {}

  std::tuple<double, double, NodeId> infer(NodePair pair, Context& ctx) {
    if (queue_.empty() || queue_[0] != pair.source) start(pair.source);
    const NodeId sink = pair.target;
    if (sink == pair.source) return {kNaN, kNaN, -1};
    if (const EdgeId arc = g_.find_arc(pair.source, sink); arc != kNoArc) {
      return {g_.value(arc), kInfinity, 1};
    }
    while (rated_at_[sink] == kUnreached && incoming_.degree(sink) > 0 && expand(ctx)) {
    }
    if (rated_at_[sink] == kUnreached) return {kNaN, kNaN, -1};

    double threshold = 0;
    valued_.clear();
    for (EdgeId arc = incoming_.begin(sink); arc < incoming_.end(sink); ++arc) {
      const NodeId rater = incoming_.target(arc);
      if (depth_[rater] != rated_at_[sink] - 1) continue;
      threshold = std::max(threshold, strength_[rater]);
      sums_[rater] = {incoming_.value(arc), 1};
      valued_.push_back(rater);
    }
    return {ebb(threshold, ctx), threshold, rated_at_[sink]};
  }

 private:
  struct Sums {
    double weighted = 0;
    double weights = 0;
  };

  void start(NodeId source) {
    for (const NodeId v : queue_) depth_[v] = kUnreached;
    for (const NodeId v : rated_) rated_at_[v] = kUnreached;
    rated_.clear();
    queue_.assign(1, source);
    next_ = 0;
    depth_[source] = 0;
    strength_[source] = kInfinity;
  }

  // Reads the ratings of one more level. Only those above zero lead on.
  bool expand(Context& ctx) {
    if (next_ == queue_.size() || depth_[queue_[next_]] >= max_depth_) return false;
    for (const std::size_t end = queue_.size(); next_ < end; ++next_) {
      const NodeId u = queue_[next_];
      const NodeId depth = depth_[u] + 1;
      pacer_.spend(g_.degree(u) + 1, ctx);
      for (EdgeId arc = g_.begin(u); arc < g_.end(u); ++arc) {
        const NodeId v = g_.target(arc);
        if (rated_at_[v] == kUnreached) {
          rated_at_[v] = depth;
          rated_.push_back(v);
        }
        if (depth_[v] < depth || g_.value(arc) <= 0) continue;
        if (depth_[v] == kUnreached) {
          depth_[v] = depth;
          strength_[v] = 0;
          queue_.push_back(v);
        }
        strength_[v] = std::max(strength_[v], std::min(strength_[u], g_.value(arc)));
      }
    }
    return true;
  }

  // Averages the raters' values back to the source, which is the last node to get one.
  double ebb(double threshold, Context& ctx) {
    double value = kNaN;
    std::size_t next = 0;
    while (next < valued_.size()) {
      const NodeId v = valued_[next++];
      const Sums sums = std::exchange(sums_[v], {});
      value = sums.weighted / sums.weights;
      if (depth_[v] == 0) break;
      pacer_.spend(incoming_.degree(v), ctx);
      for (EdgeId arc = incoming_.begin(v); arc < incoming_.end(v); ++arc) {
        const NodeId u = incoming_.target(arc);
        const double rating = incoming_.value(arc);
        // No path through a weaker node reaches the source.
        if (depth_[u] != depth_[v] - 1 || rating < threshold || strength_[u] < threshold) continue;
        if (sums_[u].weights == 0) valued_.push_back(u);
        sums_[u].weighted += rating * value;
        sums_[u].weights += rating;
      }
    }
    return value;
  }

  const Csr& g_;
  const Csr& incoming_;
  NodeId max_depth_;
  Buffer<NodeId> depth_;     // Hops along ratings above zero.
  Buffer<NodeId> rated_at_;  // The same, but the last rating may be any.
  Buffer<double> strength_;
  Buffer<Sums> sums_;
  Buffer<NodeId> queue_;
  Buffer<NodeId> rated_;
  Buffer<NodeId> valued_;
  std::size_t next_ = 0;
  Pacer pacer_;
};

}  // namespace

std::tuple<Buffer<double>, Buffer<double>, Buffer<NodeId>> tidal_trust(
    const Csr& g, std::span<const NodePair> pairs, NodeId max_depth, Context& ctx) {
  const Csr& incoming = g.transposed(ctx);
  Buffer<double> ratings(pairs.size());
  Buffer<double> thresholds(pairs.size());
  Buffer<NodeId> depths(pairs.size());
  PerWorker<Tide> tides(ctx);
  ctx.expect(std::ssize(pairs));
  parallel_trials(ctx, 0, std::ssize(pairs), [&](std::int64_t i, int worker) {
    std::tie(ratings[i], thresholds[i], depths[i]) =
        tides.get(worker, g, incoming, max_depth).infer(pairs[i], ctx);
  });
  return {std::move(ratings), std::move(thresholds), std::move(depths)};
}

}  // namespace tiekit
