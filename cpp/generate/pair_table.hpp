// A hash table keyed by node pairs: linear probing, at most half full, with no tombstones.
#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <variant>

#include "core/trials.hpp"

namespace tiekit {

template <class Value>
class PairTable {
 public:
  PairTable(bool directed, EdgeId expected, Context& ctx) : directed_(directed), ctx_(ctx) {
    reset(2 * expected);
  }

  void prefetch(NodePair pair) const { __builtin_prefetch(&slots_[home(key_of(pair))]); }
  bool contains(NodePair pair) const { return slots_[locate(key_of(pair))].key != kFree; }
  // Value{} for a pair that is absent.
  Value get(NodePair pair) const { return slots_[locate(key_of(pair))].value; }

  Value& operator[](NodePair pair) {
    if (2 * size_ >= std::ssize(slots_)) grow();
    const std::uint64_t key = key_of(pair);
    Slot& slot = slots_[locate(key)];
    size_ += slot.key == kFree;
    slot.key = key;
    return slot.value;
  }

  // Returns whether the pair is new.
  bool insert(NodePair pair) {
    const EdgeId before = size_;
    (*this)[pair];
    return size_ > before;
  }

  // The pair must be present.
  void erase(NodePair pair) {
    std::size_t hole = locate(key_of(pair));
    for (std::size_t at = (hole + 1) & mask_; slots_[at].key != kFree; at = (at + 1) & mask_) {
      if (((at - home(slots_[at].key)) & mask_) >= ((at - hole) & mask_)) {
        slots_[hole] = slots_[at];
        hole = at;
      }
    }
    slots_[hole] = {};
    --size_;
  }

  // Inserts the pairs that are not self-loops, in order, and calls keep(pair) for each new one.
  template <class Keep>
  void insert_all(std::span<const NodePair> pairs, Keep keep) {
    constexpr std::size_t kAhead = 24;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      if (i % kGrain == 0) ctx_.checkpoint();
      if (i + kAhead < pairs.size()) prefetch(pairs[i + kAhead]);
      if (pairs[i].source != pairs[i].target && insert(pairs[i])) keep(pairs[i]);
    }
  }

 private:
  static constexpr std::uint64_t kFree = ~std::uint64_t{0};
  struct Slot {
    std::uint64_t key = kFree;
    [[no_unique_address]] Value value{};
  };

  std::uint64_t key_of(NodePair pair) const {
    const auto u = static_cast<std::uint64_t>(pair.source);
    const auto v = static_cast<std::uint64_t>(pair.target);
    return directed_ ? u << 32 | v : std::min(u << 32 | v, v << 32 | u);
  }
  std::size_t home(std::uint64_t key) const {
    key *= 0x9e3779b97f4a7c15;
    return ((key ^ (key >> 32)) * 0xbf58476d1ce4e5b9) >> shift_;
  }
  std::size_t locate(std::uint64_t key) const {
    std::size_t at = home(key);
    while (slots_[at].key != key && slots_[at].key != kFree) at = (at + 1) & mask_;
    return at;
  }
  void reset(EdgeId capacity) {
    const std::size_t size = std::bit_ceil(static_cast<std::size_t>(capacity) + 16);
    slots_ = Buffer<Slot>();
    slots_.reserve(size);
    while (slots_.size() < size) {
      ctx_.checkpoint();
      slots_.resize(std::min<std::size_t>(size, slots_.size() + kGrain));
    }
    mask_ = slots_.size() - 1;
    shift_ = std::countl_zero(mask_);
  }
  void grow() {
    const Buffer<Slot> old = std::move(slots_);
    reset(std::ssize(old));
    Pacer pacer;
    for (const Slot& slot : old) {
      pacer.spend(1, ctx_);
      if (slot.key != kFree) slots_[locate(slot.key)] = slot;
    }
  }

  bool directed_;
  Context& ctx_;
  Buffer<Slot> slots_;
  std::size_t mask_ = 0;
  int shift_ = 0;
  EdgeId size_ = 0;
};

using PairSet = PairTable<std::monostate>;

}  // namespace tiekit
