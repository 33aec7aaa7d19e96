// Greedy merging while communities have few neighbours. A merge rewrites the whole row of the new
// community, which needs no index and is quickest until a hub forms. Each linked pair is watched by
// its younger community, whose key is an upper bound that is corrected when it comes to the top.
#pragma once

#include <cmath>
#include <numeric>

#include "community/kinetic_row.hpp"
#include "community/max_tree.hpp"
#include "core/csr.hpp"
#include "core/random.hpp"
#include "core/strength.hpp"

namespace tiekit::community {

// The merges so far (see merge_tree.hpp).
struct MergeLog {
  NodeId num_nodes;
  Buffer<NodePair> merges;
  NodeId gainful = 0;

  // Equal gains taken in node order would sweep a mesh into long stripes, which are poor groups and
  // slow to grow. So the search jumps elsewhere now and then, the same way in every run.
  std::uint64_t tie_draw() const { return mix_bits(merges.size() / 32); }

  // Returns the name of the new community.
  NodeId add(NodeId a, NodeId b, double gain) {
    if (gain > 0 && gainful == std::ssize(merges)) ++gainful;
    merges.push_back({std::min(a, b), std::max(a, b)});
    return num_nodes + static_cast<NodeId>(merges.size()) - 1;
  }
};

class FlatRows {
 public:
  struct Link {
    double reward;
    NodeId other;  // It may have been merged since.
  };

  FlatRows(const Csr& g, double resolution, Context& ctx)
      : ctx_(ctx),
        parent_(g.num_nodes()),
        met_(g.num_nodes() + 1),
        queue_(g.num_nodes()),
        resolution_(g.directed() ? resolution : resolution / 2) {
    rows_.reserve(g.num_nodes());
    for (EdgeId size = 0; size < g.num_nodes(); ctx.checkpoint()) {
      rows_.resize(size = std::min<EdgeId>(size + kGrain, g.num_nodes()));
    }
    const Buffer<double> out = out_strengths(g, ctx);
    const Buffer<double> in = g.directed() ? in_strengths(g, ctx) : Buffer<double>();
    const double total = std::accumulate(out.begin(), out.end(), 0.0);
    // A power of two keeps products in range, and whole numbers exact.
    const double scale = total > 0 ? std::ldexp(1.0, std::min(-std::ilogb(total), 1000)) : 1;
    std::iota(parent_.begin(), parent_.end(), 0);
    links_.reserve(g.num_arcs() * (g.directed() ? 6 : 3));
    const auto append = [&](const Csr& arcs, NodeId v) {
      for (EdgeId arc = arcs.begin(v); arc < arcs.end(v); ++arc) {
        links_.push_back({arcs.value(arc) * scale * (total * scale), arcs.target(arc)});
      }
    };
    for (NodeId v = 0; v < g.num_nodes(); ++v) {
      if (v % 64 == 0 || g.degree(v) > 1024) ctx.checkpoint();
      Row& row = rows_[v];
      row.volume = {out[v] * scale, (g.directed() ? in[v] : out[v]) * scale};
      row.name = v;
      row.begin = std::ssize(links_);
      append(g, v);
      if (g.directed()) append(g.transposed(ctx), v);
      row.size = row.capacity = static_cast<NodeId>(std::ssize(links_) - row.begin);
      if (g.directed()) tidy(v);
      choose(v);
    }
  }

  double resolution() const { return resolution_; }
  const Volume& volume(NodeId c) const { return rows_[c].volume; }
  NodeId name(NodeId c) const { return rows_[c].name; }

  // Returns false if it stopped early, because the rows had grown long.
  bool merge_all(MergeLog& log) {
    std::int64_t allowance = kAllowancePerLink * std::ssize(links_) + kFirstAllowance;
    while (queue_.largest() > -kInfinity) {
      if (allowance < 0) return false;
      NodeId kept = queue_.top(log.tie_draw());
      NodeId gone = rows_[kept].best;
      if (rows_[gone].name < rows_[kept].name) {
        if (rows_[kept].capacity < rows_[gone].capacity) std::swap(kept, gone);
        rows_[kept].name = log.add(rows_[kept].name, rows_[gone].name, queue_.largest());
        absorb(kept, gone);
        allowance += kAllowancePerMerge;
        ctx_.advance();
      }
      choose(kept);
      allowance -= rows_[kept].size;
      if (++steps_ % 64 == 0 || rows_[kept].size > 1024) ctx_.checkpoint();
    }
    return true;
  }

  // One link to each neighbour; none for a community that is gone.
  std::span<const Link> neighbors(NodeId c) {
    tidy(c);
    return links(c);
  }

 private:
  // In links read. They match what the indexed rows of cnm.cpp would cost.
  static constexpr std::int64_t kAllowancePerMerge = 100;
  static constexpr std::int64_t kAllowancePerLink = 3;
  static constexpr std::int64_t kFirstAllowance = 1 << 15;
  static constexpr NodeId kGone = std::numeric_limits<NodeId>::max();

  struct Row {
    Volume volume;
    double sum = 0;  // With `met`, what the row being rewritten has for this community.
    EdgeId begin = 0;
    NodeId size = 0;
    NodeId capacity = 0;
    NodeId name = kGone;
    NodeId best = 0;
    bool met = false;
  };

  std::span<const Link> links(NodeId c) const {
    return {links_.data() + rows_[c].begin, static_cast<std::size_t>(rows_[c].size)};
  }

  void choose(NodeId c) {
    Row& row = rows_[c];
    const Volume own{resolution_ * row.volume.out, resolution_ * row.volume.in};
    double most = -kInfinity;
    NodeId best = 0;  // Unused if nothing is watched.
    for (const Link& link : links(c)) {
      const Row& other = rows_[link.other];
      constexpr double kUnwatched[] = {-kInfinity, 0};
      const double gain =
          Candidate{link.reward, other.volume}.gain(own) + kUnwatched[other.name < row.name];
      best += (link.other - best) & -static_cast<NodeId>(gain > most);
      most = gain > most ? gain : most;
    }
    row.best = best;
    queue_.set(c, most);
  }

  void absorb(NodeId kept, NodeId gone) {
    rows_[kept].volume.out += rows_[gone].volume.out;
    rows_[kept].volume.in += rows_[gone].volume.in;
    parent_[gone] = kept;
    tidy(kept, links(gone));
    rows_[gone].name = kGone;
    rows_[gone].size = 0;
    queue_.set(gone, -kInfinity);
  }

  // Rewrites c's row, and some more links, as one link to each neighbour.
  void tidy(NodeId c, std::span<const Link> more = {}) {
    Row& row = rows_[c];
    NodeId count = 0;
    row.met = true;
    for (const std::span<const Link> part : {links(c), more}) {
      for (const Link& link : part) {
        NodeId other = parent_[parent_[link.other]];
        while (parent_[other] != other) other = parent_[other] = parent_[parent_[other]];
        met_[count] = parent_[link.other] = other;
        count += !std::exchange(rows_[other].met, true);
        rows_[other].sum += link.reward;
      }
    }
    row.met = false;
    row.sum = 0;
    row.size = count;
    if (count > row.capacity) {
      row.begin = std::ssize(links_);
      row.capacity = static_cast<NodeId>(std::min<EdgeId>(EdgeId{2} * count, std::ssize(rows_)));
      links_.resize(row.begin + row.capacity);
    }
    for (NodeId i = 0; i < count; ++i) {
      rows_[met_[i]].met = false;
      links_[row.begin + i] = {std::exchange(rows_[met_[i]].sum, 0), met_[i]};
    }
  }

  Context& ctx_;
  Buffer<Row> rows_;
  Buffer<Link> links_;
  Buffer<NodeId> parent_;
  Buffer<NodeId> met_;
  MaxTree queue_;
  double resolution_;
  std::uint64_t steps_ = 0;
};

}  // namespace tiekit::community
