#include "paths/chains.hpp"

#include <algorithm>

#include "core/build.hpp"
#include "core/trials.hpp"

namespace tiekit {
namespace {

// The links of long chains must outnumber the junctions and their arcs by this much.
constexpr EdgeId kDominance = 8;
constexpr NodeId kLongChain = 16;
// Below this, one bit-parallel search is as quick.
constexpr NodeId kLeastNodes = 64;

// A link passes a walk on without a choice: both ways between two nodes, or from one to another.
bool is_link(const Csr& g, const Csr& incoming, NodeId v) {
  const auto out = g.neighbors(v);
  const auto in = incoming.neighbors(v);
  if (out.size() == 1) return in.size() == 1 && out[0] != in[0];
  return out.size() == 2 && std::ranges::equal(out, in) && out[0] != v && out[1] != v;
}

}  // namespace

std::optional<Chains> Chains::dominating(const Csr& g, Context& ctx) {
  const NodeId n = g.num_nodes();
  if (g.weighted() || n < kLeastNodes || g.num_arcs() < kLongChain) return std::nullopt;
  const Csr& incoming = g.transposed(ctx);
  EdgeId rest = 0;
  for (NodeId v = 0; v < n; ++v) {
    if (!is_link(g, incoming, v)) rest += g.degree(v) + (incoming.degree(v) > 0);
    if (kDominance * rest > n) return std::nullopt;
  }
  Chains found(g, incoming, ctx);
  EdgeId links = 0;
  for (const Chain& chain : found.chains_) links += chain.links >= kLongChain ? chain.links : 0;
  if (links <= kDominance * rest) return std::nullopt;
  return found;
}

Chains::Chains(const Csr& g, const Csr& incoming, Context& ctx)
    : first_chain_{0}, place_(g.num_nodes()) {
  const NodeId n = g.num_nodes();
  walked_.reserve(n);
  Buffer<NodePair> arcs;
  Buffer<double> lengths;
  Pacer pacer;
  const auto is_unplaced = [&](NodeId v) { return place_[v].number == kNoNode; };
  const auto walk_from = [&](NodeId junction) {
    walked_.push_back(junction);
    for (NodeId v : g.neighbors(junction)) {
      if (place_[v].step > 0) continue;  // Walked from its other end.
      Chain chain{place_[junction].number, kNoNode, 0, g.degree(v) == 2};
      for (NodeId last = junction; is_unplaced(v);) {
        pacer.spend(4, ctx);
        place_[v] = {static_cast<NodeId>(chains_.size()), ++chain.links};
        walked_.push_back(v);
        const auto onward = g.neighbors(v);
        const NodeId next = onward.front() == last ? onward.back() : onward.front();
        last = std::exchange(v, next);
      }
      chain.end = place_[v].number;
      arcs.push_back({chain.start, chain.end});
      if (chain.links > 0) {
        chains_.push_back(chain);
        if (chain.two_way) arcs.push_back({chain.end, chain.start});
      }
      lengths.resize(arcs.size(), chain.links + 1);
    }
    first_chain_.push_back(static_cast<NodeId>(chains_.size()));
    pacer.spend(g.degree(junction) + 1, ctx);
  };

  NodeId junctions = 0;
  for (NodeId v = 0; v < n; ++v) {
    if (!is_link(g, incoming, v)) place_[v].number = junctions++;
  }
  for (NodeId v = 0; v < n; ++v) {
    if (!is_unplaced(v) && place_[v].step == 0) walk_from(v);
  }
  // What is left are rings, in which any one node can serve as the junction.
  for (NodeId v = 0; v < n; ++v) {
    if (!is_unplaced(v)) continue;
    place_[v].number = junctions++;
    walk_from(v);
  }
  skeleton_ = build_csr(junctions, arcs, lengths, true, Combine::kMin, ctx);
}

Buffer<NodeId> Chains::chain_by_chain(std::span<const NodeId> sources) const {
  Buffer<std::uint8_t> wanted(place_.size(), 0);
  for (const NodeId v : sources) wanted[v] = 1;
  Buffer<NodeId> order;
  order.reserve(sources.size());
  std::ranges::copy_if(walked_, std::back_inserter(order), [&](NodeId v) { return wanted[v]; });
  return order;
}

std::span<const Chains::Run> Chains::Search::runs_from(NodeId source, Context& ctx) {
  const auto [number, step] = chains_.place_[source];
  const Chain own = step > 0 ? chains_.chains_[number] : Chain{number, number, -1, false};
  const auto search_from = [&](Dijkstra& search, NodeId junction) {
    if (search.order().empty() || search.order()[0] != junction) search.run(junction, ctx);
  };
  search_from(ahead_, own.end);
  if (own.two_way) search_from(behind_, own.start);
  if (ahead_.order().size() > 64) ctx.checkpoint();
  const auto hops_to = [&, back = step, on = own.links + 1 - step](NodeId junction) {
    return std::min(on + ahead_.distance(junction),
                    own.two_way ? back + behind_.distance(junction) : kInfinity);
  };

  runs_.clear();
  for (const NodeId junction : ahead_.order()) {
    const double hops = hops_to(junction);
    if (hops > 0) runs_.push_back({static_cast<NodeId>(hops), 1});
    for (NodeId c = chains_.first_chain_[junction]; c < chains_.first_chain_[junction + 1]; ++c) {
      const Chain& chain = chains_.chains_[c];
      if (step > 0 && c == number) {
        add_stretch(hops, 0, step - 1, chain.two_way);
      } else {
        add_stretch(hops, hops_to(chain.end), chain.links, chain.two_way);
      }
    }
  }
  if (step > 0) add_stretch(0, hops_to(own.end), own.links - step, own.two_way);
  return runs_;
}

void Chains::Search::add_stretch(double to_start, double to_end, NodeId links, bool two_way) {
  const NodeId from_start =
      two_way ? std::min(links, static_cast<NodeId>((to_end - to_start + links + 1) / 2)) : links;
  if (from_start > 0) runs_.push_back({static_cast<NodeId>(to_start) + 1, from_start});
  if (from_start < links) runs_.push_back({static_cast<NodeId>(to_end) + 1, links - from_start});
}

}  // namespace tiekit
