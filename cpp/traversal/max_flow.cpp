#include "traversal/max_flow.hpp"

#include <algorithm>

#include "core/filled.hpp"

namespace tiekit {
namespace {

constexpr NodeId kLeftOut = std::numeric_limits<NodeId>::max();
constexpr std::size_t kStepsBetweenChecks = 4096;
constexpr NodeId kLongPath = 16;
constexpr std::size_t kSearchesBeforeTrees = 2;

}  // namespace

MaxFlow::MaxFlow(Dyads network, Context& ctx)
    : network_(std::move(network)),
      flow_(filled(network_.forth.num_arcs(), 0.0, ctx)),
      label_(filled<NodeId>(network_.forth.num_nodes(), 0, ctx)),
      cursor_(network_.forth.num_nodes()),
      carries_(network_.forth.num_nodes(), 0) {}

void MaxFlow::rewind() {
  for (Search& search : searches_) {
    for (const NodeId v : std::span(search.reached).subspan(search.num_roots)) label_[v] = 0;
    search.reached.resize(search.num_roots);
    search.layer_begin = 0;
    search.layer_cost = search.root_cost;
    search.depth = 1;
  }
}

void MaxFlow::forget(End end) {
  Search& search = searches_[end];
  for (const NodeId v : search.reached) label_[v] = 0;
  search.reached.clear();
  search.num_roots = 0;
  search.root_cost = 0;
}

void MaxFlow::add_root(End end, NodeId v) {
  forget(kSource);
  rewind();
  Search& search = searches_[end];
  search.reached.push_back(v);
  ++search.num_roots;
  search.root_cost += network().degree(v) + 1;
  label_[v] = sign(end);
}

void MaxFlow::add_sink(NodeId v) { add_root(kSink, v); }

void MaxFlow::reset() {
  forget(kSource);
  forget(kSink);
  for (const NodeId v : carriers_) {
    std::fill(flow_.begin() + network().begin(v), flow_.begin() + network().end(v), 0.0);
    carries_[v] = 0;
  }
  carriers_.clear();
  if (left_out_ != kNoNode) label_[left_out_] = 0;
  left_out_ = next_left_out_;
  if (left_out_ != kNoNode) label_[left_out_] = kLeftOut;
}

// Adds a layer, unless it touches the other end's search.
template <MaxFlow::End kEnd>
bool MaxFlow::expand_meets(Context& ctx) {
  const Csr& g = network();
  Search& search = searches_[kEnd];
  const NodeId next = sign(kEnd) * (search.depth + 1);
  const NodeId opposite = -sign(kEnd) * searches_[1 - kEnd].depth;
  const std::size_t layer_end = search.reached.size();
  EdgeId cost = 0;
  for (std::size_t i = search.layer_begin; i < layer_end; ++i) {
    if (i % kStepsBetweenChecks == kStepsBetweenChecks - 1) ctx.checkpoint();
    const NodeId v = search.reached[i];
    for (EdgeId arc = g.begin(v), last = g.end(v); arc < last; ++arc) {
      const NodeId w = g.target(arc);
      const NodeId label = label_[w];
      if ((label != 0 && label != opposite) || room(kEnd, arc) <= 0) continue;
      if (label == opposite) return true;
      label_[w] = next;
      cursor_[w] = g.begin(w);
      cost += g.degree(w) + 1;
      search.reached.push_back(w);
    }
  }
  search.layer_begin = layer_end;
  search.layer_cost = cost;
  ++search.depth;
  return false;
}

// Sends more along one of v's arcs, as the search from `end` walks it.
void MaxFlow::raise(End end, NodeId v, EdgeId arc, double amount) {
  const double full = capacity(end, arc);
  const double raised = std::min(full, sign(end) * flow_[arc] + amount);
  flow_[arc] = sign(end) * (room(end, arc) <= amount ? full : raised);
  const NodeId w = network().target(arc);
  flow_[network().find_arc(w, v)] = -flow_[arc];
  for (const NodeId carrier : {v, w}) {
    if (std::exchange(carries_[carrier], 1) == 0) carriers_.push_back(carrier);
  }
}

// Fills path_, and cuts it back to just before its first full arc.
template <MaxFlow::End kEnd>
void MaxFlow::augment(NodeId root, double& sent, double limit, Context& ctx) {
  const Csr& g = network();
  const double wanted = limit - sent;
  double amount = wanted;
  for (const EdgeId arc : path_) amount = std::min(amount, room(kEnd, arc));
  sent = amount == wanted ? limit : sent + amount;
  if (amount == kInfinity) return;
  NodeId v = root;
  for (std::size_t step = 1; const EdgeId arc : path_) {
    if (step++ % kStepsBetweenChecks == 0) ctx.checkpoint();
    raise(kEnd, std::exchange(v, g.target(arc)), arc, amount);
  }
  path_.erase(std::ranges::find_if(path_, [&](EdgeId arc) { return room(kEnd, arc) <= 0; }),
              path_.end());
}

// A blocking flow, from the end whose last layer was being scanned: that keeps the other end's last
// layer, the larger one, mostly unread.
template <MaxFlow::End kEnd>
void MaxFlow::saturate_layers(NodeId root, double& sent, double limit, Context& ctx) {
  const Csr& g = network();
  const NodeId own_depth = searches_[kEnd].depth;
  const NodeId other_depth = searches_[1 - kEnd].depth;
  path_.clear();
  cursor_[root] = g.begin(root);
  for (std::size_t step = 1; sent < limit; ++step) {
    if (step % kStepsBetweenChecks == 0) ctx.checkpoint();
    const NodeId v = path_.empty() ? root : g.target(path_.back());
    const NodeId layer = sign(kEnd) * label_[v];
    if (layer == -1) {
      augment<kEnd>(root, sent, limit, ctx);
      continue;
    }
    const NodeId wanted = sign(kEnd) * (layer == own_depth ? -other_depth : layer + 1);
    EdgeId arc = cursor_[v];
    const EdgeId last = g.end(v);
    while (arc < last && (label_[g.target(arc)] != wanted || room(kEnd, arc) <= 0)) ++arc;
    cursor_[v] = arc;
    if (arc < last) {
      path_.push_back(arc);
    } else if (path_.empty()) {
      return;
    } else {
      label_[v] = 0;  // A dead end.
      path_.pop_back();
    }
  }
}

double MaxFlow::send(NodeId source, Context& ctx, double limit) {
  add_root(kSource, source);
  const auto& [ahead, behind] = searches_;
  double sent = 0;
  std::size_t searched = 0;  // By the phases with long paths.
  bool tried_trees = false;
  while (sent < limit) {
    ctx.checkpoint();
    if (!tried_trees && searched > kSearchesBeforeTrees * label_.size()) {
      tried_trees = true;
      send_through_trees(sent, limit, ctx);
      continue;
    }
    rewind();
    for (bool met = false; !met;) {
      closed_ = ahead.layer_cost <= behind.layer_cost ? kSource : kSink;
      if (searches_[closed_].layer_cost == 0) return sent;
      met = closed_ == kSource ? expand_meets<kSource>(ctx) : expand_meets<kSink>(ctx);
    }
    if (ahead.depth + behind.depth > kLongPath) {
      searched += ahead.reached.size() + behind.reached.size();
    }
    if (closed_ == kSource) {
      saturate_layers<kSource>(source, sent, limit, ctx);
    } else {
      for (const NodeId sink : std::span(behind.reached).first(behind.num_roots)) {
        saturate_layers<kSink>(sink, sent, limit, ctx);
      }
    }
  }
  return sent;
}

double MaxFlow::run(NodeId source, NodeId sink, Context& ctx, double limit) {
  reset();
  add_sink(sink);
  return send(source, ctx, limit);
}

template <MaxFlow::End kEnd>
std::span<const NodeId> MaxFlow::side(Context& ctx) {
  while (searches_[kEnd].layer_cost > 0 && !expand_meets<kEnd>(ctx)) {
  }
  return searches_[kEnd].reached;
}

std::span<const NodeId> MaxFlow::source_side(Context& ctx) { return side<kSource>(ctx); }
std::span<const NodeId> MaxFlow::sink_side(Context& ctx) { return side<kSink>(ctx); }

}  // namespace tiekit
