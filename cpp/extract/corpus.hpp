// Documents with their tokens and people, and the order in which a sampler visits the tokens.
#pragma once

#include <span>

#include "core/context.hpp"
#include "core/types.hpp"

namespace tiekit {

struct Corpus {
  std::span<const EdgeId> token_offsets;
  std::span<const NodeId> words;
  std::span<const EdgeId> people_offsets;
  std::span<const NodeId> people;

  EdgeId size() const { return std::ssize(token_offsets) - 1; }
  std::span<const NodeId> people_of(EdgeId d) const {
    return people.subspan(people_offsets[d], people_offsets[d + 1] - people_offsets[d]);
  }
  EdgeId most_people() const;
};

// Every token once, in batches whose tokens share neither a word nor a person.
struct TokenBatches {
  static constexpr int kMost = 8;
  struct Visit {
    NodeId document;
    NodeId token;
  };

  TokenBatches(const Corpus& corpus, NodeId words, NodeId people, Context& ctx);

  Buffer<Visit> visits;
  Buffer<std::uint8_t> sizes;
};

}  // namespace tiekit
