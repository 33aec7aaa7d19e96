// The author-topic model's chain. One draw would have to wait for the last, so the tokens of a
// batch are drawn together, each as if the others were absent. They share only the topics' totals,
// so that overrates the others' topics by a known factor: rejection takes it out, and leaves
// exactly the law of one draw after another.
#include <cmath>

#include "core/trials.hpp"
#include "extract/chains.hpp"
#include "extract/topic_counts.hpp"

namespace tiekit {
namespace {

using Visit = TokenBatches::Visit;

class AuthorChain {
 public:
  AuthorChain(const Corpus& corpus, const TopicSettings& s, Random random, TokenStates states,
              Context& ctx)
      : corpus_(corpus),
        alpha_(s.alpha),
        beta_(s.beta),
        random_(random),
        states_(states),
        width_(whole_lanes(s.topics)),
        most_weights_(corpus.most_people() * width_),
        person_topic_(s.people, s.topics, ctx),
        word_topic_(s.words, s.topics, ctx),
        person_totals_(s.people, s.topics * s.alpha),
        topic_totals_(s.topics, s.words * s.beta) {
    for (Token& token : tokens_) token.weights.reserve(most_weights_);
    Pacer pacer;
    for (EdgeId at = 0; at < std::ssize(corpus.words); ++at, pacer.spend(1, ctx)) {
      ++person_topic_[states.person[at]][states.topic[at]];
      ++word_topic_[corpus.words[at]][states.topic[at]];
      person_totals_.add(states.person[at], 1);
      topic_totals_.add(states.topic[at], 1);
    }
  }

  template <SimdLevel kLevel>
  TIEKIT_INLINE void sweep(const TokenBatches& batches, Context& ctx) {
    const Visit* visit = batches.visits.data();
    const Visit* const last = visit + batches.visits.size() - 1;
    Pacer pacer;
    for (const std::size_t size : batches.sizes) {
      pacer.spend(most_weights_, ctx);
      const std::span<Token> batch(tokens_.data(), size);
      for (Token& token : batch) {
        prefetch_states(visit[std::min(EdgeId{8} * TokenBatches::kMost, last - visit)].token);
        prefetch_counts(visit[std::min<EdgeId>(TokenBatches::kMost, last - visit)].token);
        take_out(token, *visit++);
      }
      for (Token& token : batch) weigh<kLevel>(token);
      for (Token& token : batch) token.weights.aim(random_);
      for (Token& token : batch) token.drawn = token.weights.hit();
      for (Token& token : batch) settle<kLevel>(token, batch);
      for (const Token& token : batch) put_back(token);
    }
  }

  double perplexity(Context& ctx) {
    // This follows every sweep, and waking a thread for less would cost more than it saves.
    constexpr EdgeId kTokensPerTask = 8192;
    const EdgeId grain = ceil_div(corpus_.size() * kTokensPerTask, std::ssize(corpus_.words));
    const double log_sum = parallel_sum(ctx, ceil_div(corpus_.size(), grain), [&](EdgeId task) {
      const EdgeId first = task * grain;
      const EdgeId last = std::min(first + grain, corpus_.size());
      return with_simd([&]<SimdLevel kLevel>()
                           TIEKIT_INLINE { return log_likelihood<kLevel>(first, last, ctx); });
    });
    return std::exp(-log_sum / static_cast<double>(corpus_.words.size()));
  }

 private:
  struct Token {
    WeightedDraw weights;
    std::span<const NodeId> people;
    NodeId* of_word = nullptr;
    EdgeId at = 0;
    EdgeId drawn = 0;
    NodeId person = 0;
    NodeId topic = 0;
  };

  // The processor does not foresee so many streams at once.
  TIEKIT_INLINE void prefetch_states(NodeId at) const {
    __builtin_prefetch(&corpus_.words[at]);
    __builtin_prefetch(&states_.person[at]);
    __builtin_prefetch(&states_.topic[at]);
  }
  TIEKIT_INLINE void prefetch_counts(NodeId at) const {
    word_topic_.prefetch(corpus_.words[at]);
    person_topic_.prefetch(states_.person[at]);
  }

  TIEKIT_INLINE void count(const Token& token, NodeId change) {
    const NodeId z = token.topic;
    person_topic_[token.person][z] += change;
    token.of_word[z] += change;
    topic_totals_.add(z, change);
    if (token.people.size() > 1) person_totals_.add(token.person, change);
  }

  TIEKIT_INLINE void take_out(Token& token, Visit visit) {
    token.at = visit.token;
    token.people = corpus_.people_of(visit.document);
    token.of_word = word_topic_[corpus_.words[visit.token]];
    token.person = states_.person[visit.token];
    token.topic = states_.topic[visit.token];
    count(token, -1);
  }

  TIEKIT_INLINE void put_back(const Token& token) {
    states_.person[token.at] = token.person;
    states_.topic[token.at] = token.topic;
    count(token, 1);
  }

  template <SimdLevel kLevel>
  TIEKIT_INLINE void weigh(Token& token) {
    token.weights.clear();
    const auto append = [&](NodeId u, double scale) TIEKIT_INLINE {
      token.weights.append<kLevel>(
          width_, [scale, alpha = alpha_, beta = beta_, of_person = person_topic_[u],
                   of_word = token.of_word, inverses = topic_totals_.inverse()](
                      EdgeId z, Pack<kLevel>& weights) TIEKIT_INLINE {
            Pack<kLevel> word;
            Pack<kLevel> inverse;
            weights.load(of_person + z);
            word.load(of_word + z);
            inverse.load(inverses + z);
            weights.lanes = (weights.lanes + alpha) * (word.lanes + beta) * (inverse.lanes * scale);
          });
    };
    if (token.people.size() == 1) return append(token.person, 1);
    for (const NodeId u : token.people) append(u, person_totals_.inverse()[u]);
  }

  TIEKIT_INLINE void take_drawn(Token& token) const {
    EdgeId topic = token.drawn;
    if (token.people.size() > 1) {
      token.person = token.people[topic / width_];
      topic %= width_;
    }
    token.topic = static_cast<NodeId>(topic);
  }

  // By now the batch's earlier tokens hold their new topics, and the later their old.
  template <SimdLevel kLevel>
  TIEKIT_INLINE void settle(Token& token, std::span<const Token> batch) {
    take_drawn(token);
    const double chance = random_.uniform();
    const double excess = chance * topic_totals_.inverse()[token.topic];
    if (chance + TokenBatches::kMost * excess < 1) return;
    const auto rivals = std::ranges::count(batch, token.topic, &Token::topic) - 1;
    if (chance + static_cast<double>(rivals) * excess < 1) return;
    const auto count_others = [&](NodeId change) {
      for (const Token& other : batch) {
        if (&other != &token) topic_totals_.add(other.topic, change);
      }
    };
    count_others(1);
    weigh<kLevel>(token);
    count_others(-1);
    token.drawn = token.weights.draw(random_);
    take_drawn(token);
  }

  template <SimdLevel kLevel>
  TIEKIT_INLINE double log_likelihood(EdgeId first, EdgeId last, Context& ctx) {
    Buffer<double> shares(width_);
    double* const mix = shares.data();
    double log_sum = 0;
    double product = 1;
    Pacer pacer;
    for (EdgeId d = first; d < last; ++d) {
      const double unseen = beta_ * mix_topics<kLevel>(corpus_.people_of(d), mix);
      for (EdgeId at = corpus_.token_offsets[d]; at < corpus_.token_offsets[d + 1]; ++at) {
        pacer.spend(width_, ctx);
        LaneSums sums{};
        const auto term = [mix, counts = word_topic_[corpus_.words[at]]](
                              EdgeId z, Pack<kLevel>& terms) TIEKIT_INLINE {
          Pack<kLevel> share;
          share.load(mix + z);
          terms.load(counts + z);
          terms.lanes *= share.lanes;
        };
        add_in_lanes<kLevel>(sums, width_, term, [](EdgeId, const auto&) {});
        product *= total_of(sums) + unseen;
        if (product < 1e-200) log_sum += std::log(std::exchange(product, 1.0));
      }
    }
    return log_sum + std::log(product);
  }

  // Writes each topic's share of these people's tokens, over its total. Returns their sum.
  template <SimdLevel kLevel>
  TIEKIT_INLINE double mix_topics(std::span<const NodeId> people, double* mix) {
    const double each = 1 / static_cast<double>(people.size());
    const auto share = [&](EdgeId z, Pack<kLevel>& shares) TIEKIT_INLINE {
      Pack<kLevel> sum{};
      for (const NodeId u : people) {
        shares.load(person_topic_[u] + z);
        sum.lanes += (shares.lanes + alpha_) * person_totals_.inverse()[u];
      }
      shares.load(topic_totals_.inverse() + z);
      shares.lanes *= sum.lanes * each;
      shares.store(mix + z);
    };
    LaneSums sums{};
    add_in_lanes<kLevel>(sums, width_, share, [](EdgeId, const auto&) {});
    return total_of(sums);
  }

  std::array<Token, TokenBatches::kMost> tokens_;
  Corpus corpus_;
  double alpha_;
  double beta_;
  Random random_;
  TokenStates states_;
  EdgeId width_;
  EdgeId most_weights_;
  CountTable person_topic_;
  CountTable word_topic_;
  ClassTotals person_totals_;
  ClassTotals topic_totals_;
};

}  // namespace

void run_author_chain(const Corpus& corpus, const TokenBatches& batches,
                      const TopicSettings& settings, Random random, TokenStates states,
                      double* perplexity, Context& ctx) {
  AuthorChain chain(corpus, settings, random, states, ctx);
  for (NodeId sweep = 0; sweep < settings.sweeps; ++sweep) {
    with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE { chain.sweep<kLevel>(batches, ctx); });
    perplexity[sweep] = chain.perplexity(ctx);
    ctx.advance();
  }
}

}  // namespace tiekit
