#include "extract/topics.hpp"

#include <optional>

#include "core/parallel.hpp"
#include "extract/chains.hpp"

namespace tiekit {
namespace {

void start_at_random(const Corpus& corpus, const TopicSettings& settings, Random& random,
                     TokenStates states, Context& ctx) {
  for (EdgeId d = 0; d < corpus.size(); ++d) {
    const std::span<const NodeId> people = corpus.people_of(d);
    ctx.checkpoint();
    for (EdgeId token = corpus.token_offsets[d]; token < corpus.token_offsets[d + 1]; ++token) {
      states.person[token] = people[random.below(people.size())];
      states.topic[token] = random.below(settings.topics);
      if (states.community != nullptr) states.community[token] = random.below(settings.communities);
    }
  }
}

}  // namespace

TopicChains sample_topics(std::span<const EdgeId> token_offsets, std::span<const NodeId> words,
                          std::span<const EdgeId> people_offsets, std::span<const NodeId> people,
                          const TopicSettings& settings, std::uint64_t seed, NodeId chains,
                          Context& ctx) {
  const Corpus corpus{token_offsets, words, people_offsets, people};
  const EdgeId tokens = std::ssize(words);
  const EdgeId sweeps = settings.sweeps;
  const bool grouped = settings.communities > 0;
  Buffer<NodeId> person(chains * tokens);
  Buffer<NodeId> topic(chains * tokens);
  Buffer<NodeId> community(grouped ? chains * tokens : 0);
  Buffer<double> perplexity(grouped ? 0 : chains * sweeps);
  std::optional<TokenBatches> batches;
  if (!grouped) batches.emplace(corpus, settings.words, settings.people, ctx);
  ctx.expect(chains * sweeps);
  parallel_tasks(ctx, chains, [&](EdgeId at, int /*worker*/) {
    const TokenStates states{&person[at * tokens], &topic[at * tokens],
                             grouped ? &community[at * tokens] : nullptr};
    Random random(seed, at);
    start_at_random(corpus, settings, random, states, ctx);
    if (batches) {
      run_author_chain(corpus, *batches, settings, random, states, &perplexity[at * sweeps], ctx);
    } else {
      run_community_chain(corpus, settings, random, states, ctx);
    }
  });
  return {std::move(person), std::move(topic), std::move(community), std::move(perplexity)};
}

}  // namespace tiekit
