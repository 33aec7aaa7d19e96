// One chain of each topic model. They draw into arrays of one entry a token.
#pragma once

#include "core/random.hpp"
#include "extract/corpus.hpp"
#include "extract/topics.hpp"

namespace tiekit {

struct TokenStates {
  NodeId* person;
  NodeId* topic;
  NodeId* community;
};

// Each goes on from the given states. This one writes the perplexity after each sweep.
void run_author_chain(const Corpus& corpus, const TokenBatches& batches,
                      const TopicSettings& settings, Random random, TokenStates states,
                      double* perplexity, Context& ctx);
void run_community_chain(const Corpus& corpus, const TopicSettings& settings, Random random,
                         TokenStates states, Context& ctx);

}  // namespace tiekit
