#include "extract/corpus.hpp"

#include <algorithm>
#include <array>

#include "core/trials.hpp"

namespace tiekit {

EdgeId Corpus::most_people() const {
  EdgeId most = 1;
  for (EdgeId d = 0; d < size(); ++d) most = std::max<EdgeId>(most, std::ssize(people_of(d)));
  return most;
}

// Cursors move through equal parts of the corpus; one whose token clashes waits for the next batch.
TokenBatches::TokenBatches(const Corpus& corpus, NodeId words, NodeId people, Context& ctx) {
  struct Cursor {
    Visit at;
    NodeId end;
  };
  const EdgeId tokens = std::ssize(corpus.words);
  std::array<Cursor, kMost> cursors{};
  for (int part = 0; part < kMost; ++part) {
    cursors[part] = {{0, static_cast<NodeId>(tokens * part / kMost)},
                     static_cast<NodeId>(tokens * (part + 1) / kMost)};
  }
  Buffer<NodeId> batch_of_word(words, kNoNode);
  Buffer<NodeId> batch_of_person(people, kNoNode);
  visits.reserve(tokens);
  Pacer pacer;
  for (NodeId batch = 0; std::ssize(visits) < tokens; ++batch) {
    const std::size_t before = visits.size();
    for (auto& [at, end] : cursors) {
      if (at.token == end) continue;
      while (corpus.token_offsets[at.document + 1] <= at.token) ++at.document;
      const std::span<const NodeId> writers = corpus.people_of(at.document);
      pacer.spend(std::ssize(writers), ctx);
      NodeId& word_batch = batch_of_word[corpus.words[at.token]];
      const auto taken = [&](NodeId u) { return batch_of_person[u] == batch; };
      if (word_batch == batch || std::ranges::any_of(writers, taken)) continue;
      word_batch = batch;
      for (const NodeId u : writers) batch_of_person[u] = batch;
      visits.push_back(at);
      ++at.token;
    }
    sizes.push_back(static_cast<std::uint8_t>(visits.size() - before));
  }
}

}  // namespace tiekit
