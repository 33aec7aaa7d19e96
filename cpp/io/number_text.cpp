// Block by block: all threads look cells up in a table that stands still, and one thread then adds
// those that were new, in order. Most cells are repeats, so most of the work is threaded.
#include "io/number_text.hpp"

#include <array>
#include <random>

#include "core/parallel.hpp"
#include "core/random.hpp"

namespace tiekit::io {
namespace {

constexpr std::size_t kShort = 11;

template <class Word>
std::uint64_t load(const char* at) {
  Word word = 0;
  std::memcpy(&word, at, sizeof word);
  return word;
}

// A short text is its own key, so finding it touches one cache line. A long one has a hash.
struct Slot {
  std::uint64_t head;
  std::uint32_t tail;  // The length in the lowest byte.
  NodeId node;
};

class TextIndex {
 public:
  Slot key_of(std::string_view word) const {
    const char* const at = word.data();
    const std::size_t size = word.size();
    if (size > kShort) {
      std::uint64_t hash = seed_ + size;
      for (std::size_t i = 0; i + 8 < size; i += 8) {
        hash = mix_bits(hash ^ load<std::uint64_t>(at + i));
      }
      return {hash ^ load<std::uint64_t>(at + size - 8), kShort + 1, kNoNode};
    }
    Slot key{0, static_cast<std::uint32_t>(size), kNoNode};
    if (size >= 4) {
      // Overlapping loads cover every length from 4 to 11.
      const std::size_t last = std::min<std::size_t>(size, 8) - 4;
      key.head = load<std::uint32_t>(at) << 32 | load<std::uint32_t>(at + last);
      key.tail |= load<Byte>(at + size - 3) << 8 | load<std::uint16_t>(at + size - 2) << 16;
    } else if (size > 0) {
      key.head = load<Byte>(at) << 16 | load<Byte>(at + size / 2) << 8 | load<Byte>(at + size - 1);
    }
    return key;
  }

  const Slot* home(const Slot& key) const {
    return &table_[mix_bits((key.head ^ seed_) + key.tail * (seed_ | 1)) & (table_.size() - 1)];
  }

  // The slot that holds the word, or the free one where it belongs.
  std::size_t find(const Slot* at, const Slot& key, std::string_view word) const {
    for (std::size_t i = at - table_.data();; i = (i + 1) & (table_.size() - 1)) {
      const Slot& slot = table_[i];
      if (slot.node == kNoNode) return i;
      if (slot.head != key.head || slot.tail != key.tail) continue;
      if (word.size() <= kShort || text_of(slot.node) == word) return i;
    }
  }

  NodeId node_at(std::size_t slot) const { return table_[slot].node; }

  NodeId add(const Slot* at, const Slot& key, std::string_view word) {
    Slot& slot = table_[find(at, key, word)];
    if (slot.node == kNoNode) {
      if (size() == kMaxNodes) throw std::invalid_argument("there are too many distinct ids");
      slot = {key.head, key.tail, static_cast<NodeId>(size())};
      const std::size_t filled = bytes.size();
      bytes.resize(filled + word.size());
      std::ranges::copy(word, bytes.begin() + static_cast<Offset>(filled));
      offsets.push_back(std::ssize(bytes));
    }
    return slot.node;
  }

  void make_room(std::int64_t more) {
    if (2 * (size() + more) <= std::ssize(table_)) return;
    const std::size_t slots = std::bit_ceil(static_cast<std::size_t>(3 * (size() + more)));
    for (const Slot& slot : std::exchange(table_, Buffer<Slot>(slots, {0, 0, kNoNode}))) {
      if (slot.node == kNoNode) continue;
      std::size_t i = home(slot) - table_.data();
      while (table_[i].node != kNoNode) i = (i + 1) & (slots - 1);
      table_[i] = slot;
    }
  }

  std::int64_t size() const { return std::ssize(offsets) - 1; }
  std::string_view text_of(NodeId node) const {
    return as_chars(bytes.data() + offsets[node], bytes.data() + offsets[node + 1]);
  }

  Buffer<Byte> bytes;
  Buffer<Offset> offsets{0};

 private:
  // No result depends on the seed, and no file can be made to collide under it.
  static std::uint64_t process_seed() {
    static const std::uint64_t seed = mix_bits(std::random_device()());
    return seed;
  }

  std::uint64_t seed_ = process_seed();
  Buffer<Slot> table_ = Buffer<Slot>(16, {0, 0, kNoNode});
};

// Cells whose memory is fetched together.
struct Batch {
  static constexpr int kSize = 64;
  struct Item {
    std::int64_t cell;
    std::string_view word;
    Slot key;
    const Slot* home;
  };

  void add(const TextIndex& index, std::int64_t cell, std::string_view word) {
    const Slot key = index.key_of(word);
    items[count] = {cell, word, key, index.home(key)};
    __builtin_prefetch(items[count++].home);
    has_long |= word.size() > kShort;
  }

  std::span<const Item> fetched(const TextIndex& index) const {
    const std::span<const Item> all(items.data(), count);
    if (!has_long) return all;
    for (const Item& item : all) __builtin_prefetch(&index.offsets[std::max(item.home->node, 0)]);
    for (const Item& item : all) {
      if (item.home->node != kNoNode) __builtin_prefetch(index.text_of(item.home->node).data());
    }
    return all;
  }

  std::array<Item, kSize> items;
  int count = 0;
  bool has_long = false;
};

}  // namespace

std::tuple<Buffer<Byte>, Buffer<Offset>, Buffer<NodeId>> number_text(
    Bytes text, Offsets begins, Offsets ends, Bytes second_text, Offsets second_begins,
    Offsets second_ends, Context& ctx) {
  constexpr std::int64_t kTask = 1 << 12;
  constexpr std::int64_t kLargestBlock = 1 << 18;
  const std::array<Cells, 2> columns{
      {{text, begins, ends}, {second_text, second_begins, second_ends}}};
  const int paired = second_begins.empty() ? 0 : 1;
  const auto word = [&](std::int64_t i) { return columns[i & paired][i >> paired]; };
  Buffer<NodeId> nodes(begins.size() << paired);
  TextIndex index;
  for (std::int64_t first = 0, last = 0; first < std::ssize(nodes); first = last) {
    last = std::min(first + std::clamp(first / 4, kTask, kLargestBlock), std::ssize(nodes));
    parallel_ranges(ctx, last - first, kTask, [&](std::int64_t begin, std::int64_t end, int) {
      Batch batch;
      for (std::int64_t i = first + begin; i < first + end; batch.count = 0) {
        for (; i < first + end && batch.count < Batch::kSize; ++i) batch.add(index, i, word(i));
        for (const Batch::Item& item : batch.fetched(index)) {
          nodes[item.cell] = index.node_at(index.find(item.home, item.key, item.word));
        }
      }
    });
    Batch batch;
    for (std::int64_t i = first; i < last; batch.count = 0) {
      index.make_room(Batch::kSize);
      for (; i < last && batch.count < Batch::kSize; ++i) {
        if (nodes[i] == kNoNode) batch.add(index, i, word(i));
      }
      for (const Batch::Item& item : batch.fetched(index)) {
        nodes[item.cell] = index.add(item.home, item.key, item.word);
      }
    }
  }
  return {std::move(index.bytes), std::move(index.offsets), std::move(nodes)};
}

}  // namespace tiekit::io
