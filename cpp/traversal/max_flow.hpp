// Maximum flow by Dinic's algorithm, with each layered network found from both ends (Blaesius,
// Friedrich and Weyand, ESA 2021). Make one for each worker and reuse it: a query costs what it
// touches. A flow that needs many long phases, as on roads, goes on with search trees that are kept
// from path to path (Boykov and Kolmogorov, IEEE TPAMI 26(9), 2004).
//
//   MaxFlow flow(dyads_of(g, ctx), ctx);  // Arc values are capacities, 1 without; infinity is
//   allowed. const double value = flow.run(s, t, ctx); for (const NodeId v : flow.source_side(ctx))
//   ...
//
// An arc that limits a path is set to exactly full, so real capacities need no tolerance.
#pragma once

#include <array>
#include <span>

#include "traversal/dyads.hpp"

namespace tiekit {

class MaxFlow {
 public:
  MaxFlow(Dyads network, Context& ctx);

  // The flow's value, from scratch. Stops early at `limit`, and then there is no cut to read.
  double run(NodeId source, NodeId sink, Context& ctx, double limit = kInfinity);

  // The same in steps, for a set of sinks. Once a source has become a sink itself, the next can
  // send without a reset: the earlier flow stays, and usually shortens the search.
  void reset();
  void add_sink(NodeId v);
  double send(NodeId source, Context& ctx, double limit = kInfinity);

  // From the next reset on, no flow passes v; kNoNode brings it back.
  void leave_out(NodeId v) { next_left_out_ = v; }

  // The sides of minimum cuts, each valid until the next call: the nodes that the source still
  // reaches, and those that still reach a sink.
  std::span<const NodeId> source_side(Context& ctx);
  std::span<const NodeId> sink_side(Context& ctx);
  // Whichever of the two the flow's own last search completed, at no cost. Its first node tells
  // which it is.
  std::span<const NodeId> closed_side() const { return searches_[closed_].reached; }

  // The symmetric structure by whose arcs flows are numbered.
  const Csr& network() const { return network_.forth; }
  // The net flow: the opposite arc holds its negative.
  double flow(EdgeId arc) const { return flow_[arc]; }
  double residual(EdgeId arc) const { return network_.forth.value(arc) - flow_[arc]; }
  // Every node that flow has passed since the reset, the terminals included.
  std::span<const NodeId> carriers() const { return carriers_; }

 private:
  enum End { kSource, kSink };
  static constexpr NodeId sign(End end) { return end == kSource ? 1 : -1; }

  struct Search {
    std::vector<NodeId> reached;  // The terminals, then layer after layer.
    std::size_t num_roots = 0;
    EdgeId root_cost = 0;
    std::size_t layer_begin = 0;
    EdgeId layer_cost = 0;
    NodeId depth = 1;
  };

  class Trees;

  void send_through_trees(double& sent, double limit, Context& ctx);
  void raise(End end, NodeId v, EdgeId arc, double amount);
  void add_root(End end, NodeId v);
  void rewind();
  void forget(End end);
  // A search from the sinks walks against the flow.
  double capacity(End end, EdgeId arc) const {
    return (end == kSource ? network_.forth : network_.back).value(arc);
  }
  double room(End end, EdgeId arc) const { return capacity(end, arc) - sign(end) * flow_[arc]; }
  template <End kEnd>
  bool expand_meets(Context& ctx);
  template <End kEnd>
  void saturate_layers(NodeId root, double& sent, double limit, Context& ctx);
  template <End kEnd>
  void augment(NodeId root, double& sent, double limit, Context& ctx);
  template <End kEnd>
  std::span<const NodeId> side(Context& ctx);

  Dyads network_;
  Buffer<double> flow_;
  Buffer<NodeId> label_;  // The layer, from 1, signed by the end it was reached from; 0 if none.
  Buffer<EdgeId> cursor_;
  Buffer<std::uint8_t> carries_;
  std::vector<NodeId> carriers_;
  std::vector<EdgeId> path_;
  std::array<Search, 2> searches_;
  End closed_ = kSource;
  NodeId left_out_ = kNoNode;
  NodeId next_left_out_ = kNoNode;
};

}  // namespace tiekit
