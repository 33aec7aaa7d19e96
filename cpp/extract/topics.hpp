// Collapsed Gibbs sampling for the author-topic model (Rosen-Zvi et al., UAI 2004) and the two
// community-user-topic models (Zhou et al., WWW 2006). In all of them a token's person u and topic
// z are drawn together, with weight person_factor(u) * topic_factor(z) * (count(u, z) + prior), and
// then its community: O(people of the document * topics + communities) a token.
#pragma once

#include <cstdint>
#include <span>
#include <tuple>

#include "core/context.hpp"
#include "core/types.hpp"

namespace tiekit {

struct TopicSettings {
  NodeId people;
  NodeId words;
  NodeId topics;
  // Zero gives the author-topic model.
  NodeId communities;
  // The priors of topics, words and people.
  double alpha;
  double beta;
  double gamma;
  // The prior of a document's communities. Above zero, each token keeps its first person.
  double coupling;
  // Community, topic, person, word (CUT2), and not community, person, topic, word.
  bool topic_first;
  NodeId sweeps;
};

// Each token's person, topic and community, and for the author-topic model the perplexity after
// each sweep; one chain after another.
using TopicChains = std::tuple<Buffer<NodeId>, Buffer<NodeId>, Buffer<NodeId>, Buffer<double>>;

// Document d has the tokens and the people from its offset to the next; one with tokens has people.
TopicChains sample_topics(std::span<const EdgeId> token_offsets, std::span<const NodeId> words,
                          std::span<const EdgeId> people_offsets, std::span<const NodeId> people,
                          const TopicSettings& settings, std::uint64_t seed, NodeId chains,
                          Context& ctx);

}  // namespace tiekit
