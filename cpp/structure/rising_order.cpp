#include "structure/rising_order.hpp"

#include <array>
#include <bit>

#include "core/parallel.hpp"

namespace tiekit {
namespace {

struct Item {
  std::uint64_t key;
  EdgeId place;
};

// Bits that rise with the value. Adding 0 makes the two zeros one.
std::uint64_t key_of(double value) {
  const auto bits = std::bit_cast<std::int64_t>(value + 0.0);
  return bits ^ (bits >> 63 | std::numeric_limits<std::int64_t>::min());
}

}  // namespace

Buffer<EdgeId> rising_order(std::span<const double> values, Context& ctx) {
  const EdgeId count = std::ssize(values);
  Buffer<Item> items(count);
  Buffer<Item> dealt(count);
  parallel_for(ctx, count, [&](EdgeId i) { items[i] = {key_of(values[i]), i}; });
  std::vector<std::array<EdgeId, 256>> cursors(ceil_div(count, kGrain));
  for (int shift = 0; shift < 64; shift += 8) {
    const auto for_each_item = [&](auto visit) {
      parallel_ranges(ctx, count, kGrain, [&](EdgeId begin, EdgeId end, int /*worker*/) {
        EdgeId* const cursor = cursors[begin / kGrain].data();
        for (const Item item : std::span(items).subspan(begin, end - begin)) {
          visit(item, cursor[item.key >> shift & 255]);
        }
      });
    };
    for (auto& part : cursors) part.fill(0);
    for_each_item([](Item /*item*/, EdgeId& seen) { ++seen; });
    EdgeId total = 0;
    for (int digit = 0; digit < 256; ++digit) {
      for (auto& part : cursors) {
        const EdgeId seen = std::exchange(part[digit], total);
        total += seen;
      }
    }
    for_each_item([out = dealt.data()](Item item, EdgeId& next) { out[next++] = item; });
    items.swap(dealt);
  }
  dealt = Buffer<Item>();
  Buffer<EdgeId> order(count);
  parallel_for(ctx, count, [&](EdgeId i) { order[i] = items[i].place; });
  return order;
}

}  // namespace tiekit
