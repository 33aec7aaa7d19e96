#include "io/text_index.hpp"

#include <array>
#include <random>

#include "core/random.hpp"

namespace tiekit::io {
namespace {

constexpr std::size_t kShort = 11;
// Words whose memory is fetched together.
constexpr std::size_t kBatch = 64;

template <class Word>
std::uint64_t load(const char* at) {
  Word word = 0;
  std::memcpy(&word, at, sizeof word);
  return word;
}

// No result depends on the seed, and no file can be made to collide under it.
std::uint64_t process_seed() {
  static const std::uint64_t seed = mix_bits(std::random_device()());
  return seed;
}

}  // namespace

TextIndex::TextIndex() : seed_(process_seed()), table_(16, {0, 0, kNoNode}) {}

inline std::string_view TextIndex::text_of(NodeId node) const {
  return as_chars(bytes.data() + offsets[node], bytes.data() + offsets[node + 1]);
}

inline TextIndex::Slot TextIndex::key_of(std::string_view word) const {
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

inline std::size_t TextIndex::home(const Slot& key) const {
  return mix_bits((key.head ^ seed_) + key.tail * (seed_ | 1)) & (table_.size() - 1);
}

// Calls visit(i, key, slot) with the slot that holds word i, or the free one where it belongs.
template <class WordOf, class Visit>
void TextIndex::find_batch(std::size_t count, WordOf word_of, Visit visit) const {
  std::array<Slot, kBatch> keys;
  std::array<std::size_t, kBatch> homes;
  bool has_long = false;
  for (std::size_t i = 0; i < count; ++i) {
    keys[i] = key_of(word_of(i));
    homes[i] = home(keys[i]);
    __builtin_prefetch(&table_[homes[i]]);
    has_long |= word_of(i).size() > kShort;
  }
  if (has_long) {
    const auto first_at = [&](std::size_t i) { return std::max(table_[homes[i]].node, 0); };
    for (std::size_t i = 0; i < count; ++i) __builtin_prefetch(&offsets[first_at(i)]);
    for (std::size_t i = 0; i < count; ++i) __builtin_prefetch(bytes.data() + offsets[first_at(i)]);
  }
  for (std::size_t i = 0; i < count; ++i) {
    const auto ends_search = [&](const Slot& slot) {
      if (slot.head != keys[i].head || slot.tail != keys[i].tail) return slot.node == kNoNode;
      return word_of(i).size() <= kShort || text_of(slot.node) == word_of(i);
    };
    std::size_t at = homes[i];
    while (!ends_search(table_[at])) at = (at + 1) & (table_.size() - 1);
    visit(i, keys[i], at);
  }
}

void TextIndex::look_up(const Words& words, NodeId* nodes, std::vector<Miss>& misses) const {
  for (std::size_t first = 0; first < words.size(); first += kBatch) {
    find_batch(
        std::min(kBatch, words.size() - first), [&](std::size_t i) { return words[first + i]; },
        [&](std::size_t i, const Slot& /*key*/, std::size_t slot) {
          NodeId* const node = nodes + first + i;
          *node = table_[slot].node;
          if (*node == kNoNode) misses.push_back({words[first + i], node});
        });
  }
}

void TextIndex::add(std::vector<Miss>& misses) {
  for (std::size_t first = 0; first < misses.size(); first += kBatch) {
    make_room(kBatch);
    find_batch(
        std::min(kBatch, misses.size() - first),
        [&](std::size_t i) { return misses[first + i].word; },
        [&](std::size_t i, const Slot& key, std::size_t slot) {
          const auto& [word, node] = misses[first + i];
          if (table_[slot].node == kNoNode) {
            if (size() == kMaxNodes) throw std::invalid_argument("there are too many distinct ids");
            table_[slot] = {key.head, key.tail, static_cast<NodeId>(size())};
            bytes.resize(bytes.size() + word.size());
            std::ranges::copy(word, bytes.begin() + offsets.back());
            offsets.push_back(std::ssize(bytes));
          }
          *node = table_[slot].node;
        });
  }
  misses.clear();
}

void TextIndex::make_room(std::int64_t more) {
  // Each step of a search is a mispredicted branch, so a small table is kept emptier.
  constexpr std::int64_t kSmall = 1 << 16;
  const std::int64_t wanted = size() + more;
  if ((wanted < kSmall ? 4 : 2) * wanted <= std::ssize(table_)) return;
  const std::size_t slots =
      std::bit_ceil(static_cast<std::size_t>((wanted < kSmall ? 4 : 3) * wanted));
  for (const Slot& slot : std::exchange(table_, Buffer<Slot>(slots, {0, 0, kNoNode}))) {
    if (slot.node == kNoNode) continue;
    std::size_t i = home(slot);
    while (table_[i].node != kNoNode) i = (i + 1) & (slots - 1);
    table_[i] = slot;
  }
}

}  // namespace tiekit::io
