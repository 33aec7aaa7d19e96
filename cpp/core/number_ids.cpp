// Ids that fill much of their range go through a table, and scattered ones through a hash.
#include "core/number_ids.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "core/relaxed.hpp"
#include "core/simd.hpp"

namespace tiekit {
namespace {

template <class Id>
NodeId append_node(Buffer<Id>& distinct, Id id) {
  if (std::ssize(distinct) == kMaxNodes) {
    throw std::invalid_argument("a graph can hold at most 2,147,483,646 nodes");
  }
  distinct.push_back(id);
  return static_cast<NodeId>(distinct.size() - 1);
}

template <class Id>
struct Extremes {
  Id low = std::numeric_limits<Id>::max();
  Id high = std::numeric_limits<Id>::min();

  void operator+=(const Extremes& other) {
    low = std::min(low, other.low);
    high = std::max(high, other.high);
  }
  std::uint64_t above_low(Id id) const {
    return static_cast<std::uint64_t>(id) - static_cast<std::uint64_t>(low);
  }
};

template <class Id>
Extremes<Id> extremes_of(std::span<const Id> ids, Context& ctx) {
  return parallel_sum(ctx, ceil_div(std::ssize(ids), kGrain), [&](std::int64_t task) {
    const auto part = ids.subspan(task * kGrain, std::min(kGrain, std::ssize(ids) - task * kGrain));
    return with_simd([&]<SimdLevel>() TIEKIT_INLINE {
      Extremes<Id> found;
      for (const Id id : part) found += {id, id};
      return found;
    });
  });
}

template <class Id>
void number_by_table(std::span<const Id> ids, Extremes<Id> range, Buffer<Id>& distinct,
                     std::span<NodeId> positions, Context& ctx) {
  const std::uint64_t width = range.above_low(range.high) + 1;
  // A table a worker would cost too much memory, so all share one and write to it rarely.
  Buffer<std::uint8_t> present(width, 0);
  parallel_ranges(ctx, ids.size(), kGrain, [&](std::size_t begin, std::size_t end, int) {
    std::uint8_t* const seen = present.data();
    NodeId* const out = positions.data();
    const Id* const in = ids.data();
    const Extremes<Id> bounds = range;
    std::uint8_t unused = 0;
    for (std::size_t i = begin; i < end; ++i) {
      const std::uint64_t slot = bounds.above_low(in[i]);
      out[i] = static_cast<NodeId>(slot);
      store_relaxed<std::uint8_t>(*(load_relaxed(seen[slot]) != 0 ? &unused : seen + slot), 1);
    }
  });
  Buffer<NodeId> table(width);
  distinct.reserve(std::min<std::uint64_t>(width, ids.size()));
  for (std::uint64_t slot = 0; slot < width; ++slot) {
    if (present[slot] != 0) table[slot] = append_node(distinct, static_cast<Id>(range.low + slot));
  }
  if (distinct.size() == width) return;
  parallel_for(ctx, ids.size(), [&](std::size_t i) { positions[i] = table[positions[i]]; });
}

template <class Id>
void number_by_hash(std::span<const Id> ids, Buffer<Id>& distinct, std::span<NodeId> positions,
                    Context& ctx) {
  struct Slot {
    Id id;
    NodeId node;
  };
  Buffer<Slot> table(64, {0, kNoNode});
  const auto home = [&](Id id) { return mix_bits(id) & (table.size() - 1); };
  const auto find = [&](Id id) -> Slot& {
    std::size_t at = home(id);
    while (table[at].node != kNoNode && table[at].id != id) at = (at + 1) & (table.size() - 1);
    return table[at];
  };
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (i % kGrain == 0) ctx.checkpoint();
    __builtin_prefetch(&table[home(ids[std::min(i + 16, ids.size() - 1)])]);
    Slot& slot = find(ids[i]);
    if (slot.node == kNoNode) slot = {ids[i], append_node(distinct, ids[i])};
    positions[i] = slot.node;
    if (2 * distinct.size() > table.size()) {
      table.assign(4 * table.size(), {0, kNoNode});
      for (NodeId v = 0; v < std::ssize(distinct); ++v) find(distinct[v]) = {distinct[v], v};
    }
  }
  std::erase_if(table, [](const Slot& slot) { return slot.node == kNoNode; });
  std::ranges::sort(table, {}, &Slot::id);
  Buffer<NodeId> rank(table.size());
  for (NodeId v = 0; v < std::ssize(table); ++v) {
    distinct[v] = table[v].id;
    rank[table[v].node] = v;
  }
  parallel_for(ctx, ids.size(), [&](std::size_t i) { positions[i] = rank[positions[i]]; });
}

}  // namespace

template <class Id>
std::tuple<Buffer<Id>, Buffer<NodeId>> number_ids(std::span<const Id> ids, Context& ctx) {
  Buffer<Id> distinct;
  Buffer<NodeId> positions(ids.size());
  if (!ids.empty()) {
    const Extremes<Id> range = extremes_of(ids, ctx);
    if (range.above_low(range.high) < std::min<std::uint64_t>(4 * ids.size(), kMaxNodes)) {
      number_by_table(ids, range, distinct, positions, ctx);
    } else {
      number_by_hash(ids, distinct, positions, ctx);
    }
  }
  return {std::move(distinct), std::move(positions)};
}

template std::tuple<Buffer<std::int32_t>, Buffer<NodeId>> number_ids(std::span<const std::int32_t>,
                                                                     Context&);
template std::tuple<Buffer<std::int64_t>, Buffer<NodeId>> number_ids(std::span<const std::int64_t>,
                                                                     Context&);
template std::tuple<Buffer<std::uint64_t>, Buffer<NodeId>> number_ids(
    std::span<const std::uint64_t>, Context&);

}  // namespace tiekit
