#include "community/itemsets.hpp"

#include <array>

#include "core/trials.hpp"

namespace tiekit::community {

Csr bipartite_core(const Csr& g, NodeId min_links, NodeId min_fans, Context& ctx) {
  const std::array<const Csr*, 2> rows{&g, &g.transposed(ctx)};
  const std::array<NodeId, 2> least{min_links, min_fans};
  std::array<Buffer<NodeId>, 2> degree;
  std::vector<std::pair<int, NodeId>> dropped;
  for (const int role : {0, 1}) {
    degree[role].resize(g.num_nodes());
    for (NodeId v = 0; v < g.num_nodes(); ++v) {
      degree[role][v] = rows[role]->degree(v);
      if (degree[role][v] > 0 && degree[role][v] < least[role]) dropped.emplace_back(role, v);
    }
  }
  while (!dropped.empty()) {
    ctx.checkpoint();
    const auto [role, v] = dropped.back();
    dropped.pop_back();
    for (const NodeId u : rows[role]->neighbors(v)) {
      if (degree[1 - role][u]-- == least[1 - role]) dropped.emplace_back(1 - role, u);
    }
  }
  Buffer<EdgeId> offsets{0};
  Buffer<NodeId> targets;
  for (NodeId fan = 0; fan < g.num_nodes(); ++fan) {
    if (degree[0][fan] >= min_links) {
      ctx.checkpoint();
      std::ranges::copy_if(g.neighbors(fan), std::back_inserter(targets),
                           [&](NodeId centre) { return degree[1][centre] >= min_fans; });
    }
    offsets.push_back(std::ssize(targets));
  }
  return {std::move(offsets), std::move(targets), {}, true};
}

ItemsetStream::ItemsetStream(Csr g, NodeId min_fans, NodeId min_size, NodeId max_size, bool maximal)
    : g_(std::move(g)),
      min_fans_(min_fans),
      min_size_(min_size),
      max_size_(max_size),
      maximal_(maximal),
      counts_(g_.num_nodes(), 0) {}

std::tuple<Buffer<NodeId>, Buffer<EdgeId>> ItemsetStream::next(Context& ctx) {
  Buffer<NodeId> lists;
  Buffer<EdgeId> ends;
  const auto report = [&](std::span<const NodeId> fans) {
    const auto first = lists.insert(lists.end(), chosen_.begin(), chosen_.end());
    std::sort(first, lists.end());
    ends.push_back(std::ssize(lists));
    lists.insert(lists.end(), fans.begin(), fans.end());
    ends.push_back(std::ssize(lists));
  };
  if (!std::exchange(started_, true)) {
    Buffer<NodeId> fans;
    for (NodeId v = 0; v < g_.num_nodes(); ++v) {
      if (g_.degree(v) > 0) fans.push_back(v);
    }
    if (visit(fans, kNoNode, ctx)) report(fans);
  }
  // What has been found is handed over after a while, however long the next set takes.
  for (int steps = 0; !stack_.empty() && std::ssize(lists) < kGrain && steps < 4096;
       steps += !ends.empty()) {
    Branch& branch = stack_.back();
    if (branch.done == branch.centres.size()) {
      stack_.pop_back();
      continue;
    }
    const std::size_t i = branch.done++;
    const std::span<const NodeId> fans(branch.fans.data() + branch.starts[i],
                                       branch.fans.data() + branch.starts[i + 1]);
    chosen_.resize(branch.size);
    chosen_.push_back(branch.centres[i]);
    if (visit(fans, chosen_.back(), ctx)) report(fans);
  }
  return {std::move(lists), std::move(ends)};
}

std::span<const NodeId> ItemsetStream::basket_after(NodeId fan, NodeId last) const {
  const std::span<const NodeId> basket = g_.neighbors(fan);
  return {std::ranges::upper_bound(basket, last), basket.end()};
}

// Returns whether the chosen set is one to report, and stacks its extensions.
bool ItemsetStream::visit(std::span<const NodeId> fans, NodeId last, Context& ctx) {
  ctx.checkpoint();
  if (std::ssize(chosen_) == max_size_) return true;
  std::vector<NodeId> seen;
  Pacer pacer;
  for (const NodeId fan : fans) {
    pacer.spend(g_.degree(fan), ctx);
    for (const NodeId centre : basket_after(fan, maximal_ ? kNoNode : last)) {
      if (counts_[centre]++ == 0) seen.push_back(centre);
    }
  }
  if (maximal_) {
    for (const NodeId centre : chosen_) counts_[centre] = 0;
  }
  std::vector<NodeId> extensions;
  bool extends = false;
  bool found_elsewhere = false;
  for (const NodeId centre : seen) {
    if (counts_[centre] < min_fans_) continue;
    if (maximal_ && counts_[centre] == std::ssize(fans)) {
      found_elsewhere |= centre < last;
      chosen_.push_back(centre);
      continue;
    }
    extends = true;
    if (centre > last) extensions.push_back(centre);
  }
  for (const NodeId centre : seen) counts_[centre] = 0;
  if (found_elsewhere || std::ssize(chosen_) + std::ssize(extensions) < min_size_) return false;
  if (!extensions.empty()) branch_out(fans, last, std::move(extensions), ctx);
  return std::ssize(chosen_) >= min_size_ && !(maximal_ && extends);
}

void ItemsetStream::branch_out(std::span<const NodeId> fans, NodeId last,
                               std::vector<NodeId> centres, Context& ctx) {
  std::ranges::sort(centres);
  Branch branch{.size = chosen_.size(), .centres = std::move(centres), .fans = {}};
  // For now counts_ holds each extension's number, from 1. Number 0 gathers what is not wanted.
  for (std::size_t i = 0; i < branch.centres.size(); ++i)
    counts_[branch.centres[i]] = static_cast<EdgeId>(i + 1);
  branch.starts.assign(branch.centres.size() + 1, 0);
  Pacer pacer;
  for (const NodeId fan : fans) {
    pacer.spend(g_.degree(fan), ctx);
    for (const NodeId centre : basket_after(fan, last)) ++branch.starts[counts_[centre]];
  }
  branch.starts[0] = 0;
  EdgeId total = 0;
  for (EdgeId& start : branch.starts) total += std::exchange(start, total);
  branch.fans.resize(total);
  for (const NodeId fan : fans) {
    pacer.spend(g_.degree(fan), ctx);
    for (const NodeId centre : basket_after(fan, last)) {
      if (counts_[centre] > 0) branch.fans[branch.starts[counts_[centre]]++] = fan;
    }
  }
  for (const NodeId centre : branch.centres) counts_[centre] = 0;
  stack_.push_back(std::move(branch));
}

}  // namespace tiekit::community
