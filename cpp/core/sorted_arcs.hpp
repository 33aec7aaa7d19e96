// The sort behind every builder: a stable parallel radix sort of arcs by (source, target). One pass
// deals the arcs into buckets of neighbouring sources, small enough for the cache; each bucket is
// then sorted by counting. O(n + m).
#pragma once

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>

#include "core/filled.hpp"
#include "core/parallel.hpp"

namespace tiekit {

struct NoPayload {};

template <class Payload>
struct Arc {
  // Marks the arc that stands for an undirected row read from its target to its source.
  static constexpr std::uint32_t kBackward = 1U << 31;

  std::uint32_t tagged_source;
  NodeId target;
  [[no_unique_address]] Payload payload;

  NodeId source() const { return static_cast<NodeId>(tagged_source & ~kBackward); }
  bool backward() const { return (tagged_source & kBackward) != 0; }
  bool same_ends(const Arc& other) const {
    return (source() == other.source()) & (target == other.target);
  }
};

template <class Payload>
class SortedArcs {
 public:
  using Item = Arc<Payload>;

  // Work of `size` arcs should come in this many chunks.
  static std::int64_t chunks_for(EdgeId size) { return std::clamp<EdgeId>(size / kGrain, 1, 512); }

  // emit(chunk, sink) calls sink(arc) for each arc of the chunk, and is run twice. `size` is about
  // the number of arcs. `targets_rise` promises that each source's targets come in order.
  template <class Emit>
  SortedArcs(NodeId num_nodes, EdgeId size, std::int64_t chunks, bool targets_rise, Emit emit,
             Context& ctx)
      : num_nodes_(num_nodes), node_bits_(std::bit_width(static_cast<std::uint32_t>(num_nodes))) {
    const auto wanted = static_cast<std::uint32_t>(std::min<EdgeId>(size >> 14, 1023));
    shift_ = std::clamp(node_bits_ - static_cast<int>(std::bit_width(wanted)), 0, 16);
    deal(chunks, emit, ctx);
    PerWorker<Scratch> scratch(ctx);
    distinct_before_.assign(num_buckets() + 1, 0);
    parallel_tasks(ctx, num_buckets(), [&](std::int64_t b, int worker) {
      sort(bucket(b), targets_rise, scratch.get(worker), ctx);
      distinct_before_[b + 1] = count_distinct(bucket(b));
    });
    std::partial_sum(distinct_before_.begin(), distinct_before_.end(), distinct_before_.begin());
  }

  std::int64_t num_buckets() const { return (num_nodes_ >> shift_) + 1; }
  EdgeId size() const { return std::ssize(arcs_); }
  EdgeId num_distinct() const { return distinct_before_.back(); }
  std::span<Item> bucket(std::int64_t b) {
    return {arcs_.data() + starts_[b], arcs_.data() + starts_[b + 1]};
  }

  // Returns the CSR offsets and targets. visit(position, arc, is_first) sees every arc in order,
  // with the position that it and its repeats share.
  template <class Visit>
  std::pair<Buffer<EdgeId>, Buffer<NodeId>> compress(Visit visit, Context& ctx) {
    Buffer<EdgeId> offsets(num_nodes_ + 1);
    Buffer<NodeId> targets(num_distinct());
    offsets[0] = 0;
    parallel_tasks(ctx, num_buckets(), [&](std::int64_t b, int /*worker*/) {
      EdgeId* const ends = offsets.data() + 1;
      const std::int64_t first = b << shift_;
      const std::int64_t last = std::min<std::int64_t>((b + 1) << shift_, num_nodes_);
      EdgeId filled = distinct_before_[b];
      std::fill(ends + first, ends + last, filled);
      Item previous{0, kNoNode, {}};
      for (const Item& arc : bucket(b)) {
        const bool is_first = !arc.same_ends(previous);
        filled += is_first;
        targets[filled - 1] = arc.target;
        ends[arc.source()] = filled;
        visit(filled - 1, arc, is_first);
        previous = arc;
      }
      if (bucket(b).empty()) return;
      std::fill(ends + previous.source(), ends + last, filled);
      std::inclusive_scan(ends + first, ends + previous.source(), ends + first,
                          [](EdgeId before, EdgeId own) { return std::max(before, own); });
    });
    return {std::move(offsets), std::move(targets)};
  }

 private:
  struct Scratch {
    Buffer<Item> arcs;
    Buffer<EdgeId> counts;
  };

  template <class Emit>
  void deal(std::int64_t chunks, Emit emit, Context& ctx) {
    const std::int64_t stride = ceil_div(num_buckets(), 8) * 8;  // Whole cache lines a chunk.
    Buffer<EdgeId> cursors(chunks * stride, 0);
    parallel_tasks(ctx, chunks, [&](std::int64_t chunk, int /*worker*/) {
      emit(chunk, [counts = &cursors[chunk * stride], shift = shift_](const Item& arc) {
        ++counts[arc.source() >> shift];
      });
    });
    EdgeId total = 0;
    for (std::int64_t b = 0; b < num_buckets(); ++b) {
      starts_.push_back(total);
      for (std::int64_t chunk = 0; chunk < chunks; ++chunk) {
        total += std::exchange(cursors[chunk * stride + b], total);
      }
    }
    starts_.push_back(total);
    arcs_.resize(total);
    touch_pages(arcs_, ctx);
    parallel_tasks(ctx, chunks, [&](std::int64_t chunk, int /*worker*/) {
      emit(chunk, [next = &cursors[chunk * stride], out = arcs_.data(),
                   shift = shift_](const Item& arc) { out[next[arc.source() >> shift]++] = arc; });
    });
  }

  void sort(std::span<Item> arcs, bool targets_rise, Scratch& scratch, Context& ctx) const {
    if (arcs.size() < 2) return;
    if (scratch.arcs.size() < arcs.size()) scratch.arcs = Buffer<Item>(arcs.size());
    std::span<Item> from = arcs;
    std::span<Item> to(scratch.arcs.data(), arcs.size());
    const auto pass = [&](int bits, auto key) {
      ctx.checkpoint();
      const std::uint32_t mask = (1U << bits) - 1;
      scratch.counts.assign(mask + 1, 0);
      EdgeId* const counts = scratch.counts.data();
      for (const Item& arc : from) ++counts[key(arc) & mask];
      std::exclusive_scan(counts, counts + mask + 1, counts, EdgeId{0});
      for (const Item& arc : from) to[counts[key(arc) & mask]++] = arc;
      std::swap(from, to);
    };
    if (!targets_rise) {
      const auto passes = static_cast<int>(ceil_div(node_bits_, 11));
      const auto digit = static_cast<int>(ceil_div(node_bits_, passes));
      for (int low = 0; low < node_bits_; low += digit) {
        pass(digit,
             [low](const Item& arc) { return static_cast<std::uint32_t>(arc.target) >> low; });
      }
    }
    if (shift_ > 0) pass(shift_, [](const Item& arc) { return arc.tagged_source; });
    if (from.data() != arcs.data()) std::ranges::copy(from, arcs.begin());
  }

  static EdgeId count_distinct(std::span<const Item> arcs) {
    EdgeId distinct = arcs.empty() ? 0 : 1;
    for (std::size_t i = 1; i < arcs.size(); ++i) distinct += !arcs[i].same_ends(arcs[i - 1]);
    return distinct;
  }

  NodeId num_nodes_;
  int node_bits_;
  int shift_;
  Buffer<Item> arcs_;
  std::vector<EdgeId> starts_;
  std::vector<EdgeId> distinct_before_;
};

// Sorts the arcs of a list of rows, each with payload(row). An undirected row gives both arcs.
template <class PayloadOf>
auto sort_rows(NodeId num_nodes, std::span<const NodePair> rows, bool directed, PayloadOf payload,
               Context& ctx) {
  using Sorted = SortedArcs<decltype(payload(EdgeId{0}))>;
  const EdgeId size = std::ssize(rows) * (directed ? 1 : 2);
  const std::int64_t chunks = Sorted::chunks_for(size);
  const EdgeId step = ceil_div(std::ssize(rows), chunks);
  const auto emit = [&](std::int64_t chunk, auto sink) {
    const EdgeId last = std::min<EdgeId>(std::ssize(rows), (chunk + 1) * step);
    const auto limit = static_cast<std::uint32_t>(num_nodes);
    for (EdgeId row = chunk * step; row < last; ++row) {
      const auto u = static_cast<std::uint32_t>(rows[row].source);
      const auto v = static_cast<std::uint32_t>(rows[row].target);
      if (std::max(u, v) >= limit) throw std::invalid_argument("an edge ends outside the nodes");
      sink({u, static_cast<NodeId>(v), payload(row)});
      if (!directed && u != v) {
        sink({v | Sorted::Item::kBackward, static_cast<NodeId>(u), payload(row)});
      }
    }
  };
  return Sorted(num_nodes, size, chunks, false, emit, ctx);
}

}  // namespace tiekit
