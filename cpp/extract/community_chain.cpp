// The chain of the two community-user-topic models. A token's person and topic are drawn together,
// and then its community.
#include "core/context.hpp"
#include "extract/chains.hpp"
#include "extract/topic_counts.hpp"

namespace tiekit {
namespace {

class CommunityChain {
 public:
  CommunityChain(const Corpus& corpus, const TopicSettings& s, Random random, TokenStates states,
                 Context& ctx)
      : corpus_(corpus),
        s_(s),
        random_(random),
        states_(states),
        width_(whole_lanes(s.topics)),
        person_topic_(s.people, s.topics, ctx),
        word_source_(s.words, s.topic_first ? s.people : s.topics, ctx),
        member_community_(s.topic_first ? s.topics : s.people, s.communities, ctx),
        document_community_(corpus.size(), s.communities, ctx),
        person_totals_(s.people, s.topic_first ? s.words * s.beta : s.topics * s.alpha),
        topic_totals_(s.topics, s.topic_first ? s.people * s.gamma : s.words * s.beta),
        community_totals_(s.communities, s.topic_first ? s.topics * s.alpha : s.people * s.gamma),
        topic_factor_(width_, 0.0) {
    pairs_.reserve(corpus.most_people() * width_);
    communities_.reserve(whole_lanes(s.communities));
    for (EdgeId d = 0; d < corpus.size(); ++d) {
      ctx.checkpoint();
      for (EdgeId token = corpus.token_offsets[d]; token < corpus.token_offsets[d + 1]; ++token) {
        count(d, token, 1, true);
      }
    }
  }

  template <SimdLevel kLevel>
  TIEKIT_INLINE void sweep(Context& ctx) {
    for (EdgeId d = 0; d < corpus_.size(); ++d) {
      const bool shared = s_.coupling == 0 && corpus_.people_of(d).size() > 1;
      for (EdgeId token = corpus_.token_offsets[d]; token < corpus_.token_offsets[d + 1]; ++token) {
        if (token % 64 == 0) ctx.checkpoint();
        count(d, token, -1, shared);
        redraw<kLevel>(d, token);
        count(d, token, 1, shared);
      }
    }
  }

 private:
  TIEKIT_INLINE void count(EdgeId d, EdgeId token, NodeId change, bool may_change_person) {
    const NodeId u = states_.person[token];
    const NodeId z = states_.topic[token];
    const NodeId c = states_.community[token];
    person_topic_[u][z] += change;
    word_source_[corpus_.words[token]][s_.topic_first ? u : z] += change;
    member_community_[s_.topic_first ? z : u][c] += change;
    document_community_[d][c] += change;
    if (may_change_person) person_totals_.add(u, change);
    topic_totals_.add(z, change);
    community_totals_.add(c, change);
  }

  // Weighs the communities as the source of a person (in CUT2, of a topic), and returns the sum.
  template <SimdLevel kLevel>
  TIEKIT_INLINE double weigh_communities(EdgeId d, NodeId member) {
    const NodeId* const counts = member_community_[member];
    const NodeId* const in_document = document_community_[d];
    const double* const inverses = community_totals_.inverse();
    const double prior = s_.topic_first ? s_.alpha : s_.gamma;
    const double coupling = s_.coupling;
    communities_.clear();
    communities_.append<kLevel>(whole_lanes(s_.communities),
                                [=](EdgeId c, Pack<kLevel>& weights) TIEKIT_INLINE {
                                  Pack<kLevel> factor;
                                  weights.load(counts + c);
                                  factor.load(inverses + c);
                                  weights.lanes = (weights.lanes + prior) * factor.lanes;
                                  factor.load(in_document + c);
                                  if (coupling > 0) weights.lanes *= factor.lanes + coupling;
                                });
    return communities_.total();
  }

  template <SimdLevel kLevel>
  TIEKIT_INLINE void redraw(EdgeId d, EdgeId token) {
    NodeId& person = states_.person[token];
    const std::span<const NodeId> people =
        s_.coupling > 0 ? std::span<const NodeId>(&person, 1) : corpus_.people_of(d);
    const NodeId* const of_word = word_source_[corpus_.words[token]];
    const double* const inverse = topic_totals_.inverse();
    double* const factors = topic_factor_.data();
    const double beta = s_.beta;
    if (s_.topic_first) {
      for (NodeId z = 0; z < s_.topics; ++z)
        factors[z] = weigh_communities<kLevel>(d, z) * inverse[z];
    } else {
      for (EdgeId z = 0; z < width_; ++z) factors[z] = (of_word[z] + beta) * inverse[z];
    }
    pairs_.clear();
    for (const NodeId u : people) {
      const double scale = people.size() > 1 ? person_factor<kLevel>(d, u, of_word) : 1.0;
      const NodeId* const counts = person_topic_[u];
      const double prior = s_.topic_first ? s_.gamma : s_.alpha;
      pairs_.append<kLevel>(width_, [=](EdgeId z, Pack<kLevel>& weights) TIEKIT_INLINE {
        Pack<kLevel> factor;
        weights.load(counts + z);
        factor.load(factors + z);
        weights.lanes = (weights.lanes + prior) * factor.lanes * scale;
      });
    }
    const EdgeId at = pairs_.draw(random_);
    const EdgeId place = people.size() > 1 ? at / width_ : 0;
    person = people[place];
    states_.topic[token] = static_cast<NodeId>(at - place * width_);
    weigh_communities<kLevel>(d, s_.topic_first ? states_.topic[token] : person);
    states_.community[token] = static_cast<NodeId>(communities_.draw(random_));
  }

  template <SimdLevel kLevel>
  TIEKIT_INLINE double person_factor(EdgeId d, NodeId u, const NodeId* of_word) {
    const double source = s_.topic_first ? of_word[u] + s_.beta : weigh_communities<kLevel>(d, u);
    return source * person_totals_.inverse()[u];
  }

  WeightedDraw pairs_;
  WeightedDraw communities_;
  Corpus corpus_;
  TopicSettings s_;
  Random random_;
  TokenStates states_;
  EdgeId width_;
  CountTable person_topic_;
  CountTable word_source_;       // Words by topic; in CUT2, by person.
  CountTable member_community_;  // People by community; in CUT2, topics.
  CountTable document_community_;
  ClassTotals person_totals_;
  ClassTotals topic_totals_;
  ClassTotals community_totals_;
  Buffer<double> topic_factor_;
};

}  // namespace

void run_community_chain(const Corpus& corpus, const TopicSettings& settings, Random random,
                         TokenStates states, Context& ctx) {
  CommunityChain chain(corpus, settings, random, states, ctx);
  for (NodeId sweep = 0; sweep < settings.sweeps; ++sweep) {
    with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE { chain.sweep<kLevel>(ctx); });
    ctx.advance();
  }
}

}  // namespace tiekit
