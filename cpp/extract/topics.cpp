#include "extract/topics.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "core/simd.hpp"

namespace tiekit {
namespace {

// Sums run in this many lanes at every vector level, so that all give the same bits.
constexpr EdgeId kLanes = 8;
using Lanes = std::array<double, kLanes>;

TIEKIT_INLINE inline double total(const Lanes& s) {
  return ((s[0] + s[4]) + (s[2] + s[6])) + ((s[1] + s[5]) + (s[3] + s[7]));
}

// Adds weight(i) over [0, width) into the lanes, and keeps each lane's running sums.
template <class Weight>
TIEKIT_INLINE inline void add_lanes(Lanes& lanes, EdgeId width, double* __restrict running,
                                    Weight weight) {
  Lanes sums = lanes;
  for (EdgeId first = 0; first < width; first += kLanes) {
#pragma GCC unroll 1
    for (EdgeId lane = 0; lane < kLanes; ++lane) {
      running[first + lane] = sums[lane] += weight(first + lane);
    }
  }
  lanes = sums;
}

// Draws an index in proportion to the weights behind `running`: a lane, then a place in it.
// Counting, and not searching, leaves no branch to mispredict.
TIEKIT_INLINE inline EdgeId draw(const double* running, EdgeId size, Random& random) {
  const double* const lanes = running + size - kLanes;
  // Added as a tree, since each token waits for these sums.
  const double two = lanes[0] + lanes[1];
  const double four = two + (lanes[2] + lanes[3]);
  const double six = four + (lanes[4] + lanes[5]);
  const std::array<double, kLanes + 1> before{0,
                                              lanes[0],
                                              two,
                                              two + lanes[2],
                                              four,
                                              four + lanes[4],
                                              six,
                                              six + lanes[6],
                                              six + (lanes[6] + lanes[7])};
  for (;;) {
    const double point = random.uniform() * before[kLanes];
    EdgeId lane = 0;
    for (EdgeId next = 1; next < kLanes; ++next) lane += before[next] <= point;
    const double rest = point - before[lane];
    EdgeId at = lane;
    for (EdgeId i = lane; i < size; i += kLanes) at += running[i] <= rest ? kLanes : 0;
    if (at < size) return at;  // Only rounding can carry the point past the last weight.
  }
}

EdgeId padded(NodeId count) { return ceil_div(count, kLanes) * kLanes; }

// Counts by row and column, with rows padded to whole lanes.
class Table {
 public:
  Table(EdgeId rows, NodeId columns) : width_(padded(columns)), counts_(rows * width_, 0) {}
  NodeId* operator[](EdgeId row) { return counts_.data() + row * width_; }

 private:
  EdgeId width_;
  Buffer<NodeId> counts_;
};

// The tokens in each class, as the denominator of the class's distribution.
class Totals {
 public:
  Totals(NodeId classes, double prior_mass)
      : prior_mass_(prior_mass), counts_(classes, 0), inverse_(padded(classes), 0.0) {
    std::fill_n(inverse_.begin(), classes, 1 / prior_mass);
  }
  void add(NodeId at, NodeId change) { inverse_[at] = 1 / ((counts_[at] += change) + prior_mass_); }
  // Zero in the padding, which so is never drawn.
  const double* inverse() const { return inverse_.data(); }

 private:
  double prior_mass_;
  Buffer<NodeId> counts_;
  Buffer<double> inverse_;
};

struct Corpus {
  std::span<const EdgeId> token_offsets;
  std::span<const NodeId> words;
  std::span<const EdgeId> people_offsets;
  std::span<const NodeId> people;

  EdgeId size() const { return std::ssize(token_offsets) - 1; }
  std::span<const NodeId> people_of(EdgeId d) const {
    return people.subspan(people_offsets[d], people_offsets[d + 1] - people_offsets[d]);
  }
};

class Chain {
 public:
  // The chain's state goes to `person`, `topic` and `community`, one entry a token.
  Chain(const Corpus& corpus, const TopicSettings& s, Random random, NodeId* person, NodeId* topic,
        NodeId* community, Context& ctx)
      : corpus_(corpus),
        s_(s),
        random_(random),
        person_(person),
        topic_(topic),
        community_(community),
        width_(padded(s.topics)),
        person_topic_(s.people, s.topics),
        word_source_(s.words, s.topic_first ? s.people : s.topics),
        member_community_(s.topic_first ? s.topics : s.people, s.communities),
        document_community_(corpus.size(), s.communities),
        person_totals_(s.people, s.topic_first ? s.words * s.beta : s.topics * s.alpha),
        topic_totals_(s.topics, s.topic_first ? s.people * s.gamma : s.words * s.beta),
        community_totals_(s.communities, s.topic_first ? s.topics * s.alpha : s.people * s.gamma),
        topic_factor_(width_, 0.0),
        community_running_(padded(s.communities)) {
    EdgeId most_people = 1;
    for (EdgeId d = 0; d < corpus.size(); ++d) {
      const std::span<const NodeId> people = corpus.people_of(d);
      ctx.checkpoint();
      most_people = std::max(most_people, std::ssize(people));
      for (EdgeId token = corpus.token_offsets[d]; token < corpus.token_offsets[d + 1]; ++token) {
        person_[token] = people[random_.below(people.size())];
        topic_[token] = random_.below(s.topics);
        if (s.communities > 0) community_[token] = random_.below(s.communities);
        count(d, token, 1, true);
      }
    }
    running_.resize(most_people * width_);
  }

  TIEKIT_INLINE void sweep(Context& ctx) {
    for (EdgeId d = 0; d < corpus_.size(); ++d) {
      const bool shared = s_.coupling == 0 && corpus_.people_of(d).size() > 1;
      for (EdgeId token = corpus_.token_offsets[d]; token < corpus_.token_offsets[d + 1]; ++token) {
        if (token % 64 == 0) ctx.checkpoint();
        count(d, token, -1, shared);
        redraw(d, token);
        count(d, token, 1, shared);
      }
    }
  }

  // Of the author-topic model.
  double perplexity(Context& ctx) {
    constexpr EdgeId kDocumentsPerTask = 128;
    const double log_sum =
        parallel_sum(ctx, ceil_div(corpus_.size(), kDocumentsPerTask), [&](EdgeId task) {
          const EdgeId first = task * kDocumentsPerTask;
          return with_simd([&]<SimdLevel>() TIEKIT_INLINE {
            return log_likelihood(first, std::min(first + kDocumentsPerTask, corpus_.size()), ctx);
          });
        });
    return std::exp(-log_sum / static_cast<double>(corpus_.words.size()));
  }

 private:
  TIEKIT_INLINE double log_likelihood(EdgeId first, EdgeId last, Context& ctx) {
    Buffer<double> scratch(2 * width_);
    double* const mix = scratch.data();
    double log_sum = 0;
    double product = 1;
    for (EdgeId d = first; d < last; ++d) {
      const std::span<const NodeId> people = corpus_.people_of(d);
      std::fill_n(mix, width_, 0.0);
      for (const NodeId u : people) {
        const double scale = person_totals_.inverse()[u] / static_cast<double>(people.size());
        const NodeId* const counts = person_topic_[u];
        for (EdgeId z = 0; z < width_; ++z) mix[z] += (counts[z] + s_.alpha) * scale;
      }
      double unseen = 0;
      for (EdgeId z = 0; z < width_; ++z) unseen += mix[z] *= topic_totals_.inverse()[z];
      for (EdgeId token = corpus_.token_offsets[d]; token < corpus_.token_offsets[d + 1]; ++token) {
        if (token % 1024 == 0) ctx.checkpoint();
        Lanes lanes{};
        add_lanes(lanes, width_, mix + width_,
                  [=, counts = word_source_[corpus_.words[token]]](EdgeId z)
                      TIEKIT_INLINE { return mix[z] * counts[z]; });
        product *= total(lanes) + unseen * s_.beta;
        if (product < 1e-200) log_sum += std::log(std::exchange(product, 1.0));
      }
    }
    return log_sum + std::log(product);
  }

  TIEKIT_INLINE void count(EdgeId d, EdgeId token, NodeId change, bool may_change_person) {
    const NodeId u = person_[token];
    const NodeId z = topic_[token];
    person_topic_[u][z] += change;
    word_source_[corpus_.words[token]][s_.topic_first ? u : z] += change;
    if (may_change_person) person_totals_.add(u, change);
    topic_totals_.add(z, change);
    if (s_.communities == 0) return;
    const NodeId c = community_[token];
    member_community_[s_.topic_first ? z : u][c] += change;
    document_community_[d][c] += change;
    community_totals_.add(c, change);
  }

  // Weighs the communities as the source of a person (in CUT2, of a topic), and returns the sum.
  TIEKIT_INLINE double weigh_communities(EdgeId d, NodeId member) {
    const NodeId* const counts = member_community_[member];
    const NodeId* const in_document = document_community_[d];
    const double* const inverse = community_totals_.inverse();
    const double prior = s_.topic_first ? s_.alpha : s_.gamma;
    const double pull = s_.coupling > 0 ? 1 : 0;
    const double base = s_.coupling > 0 ? s_.coupling : 1;
    Lanes lanes{};
    add_lanes(lanes, std::ssize(community_running_), community_running_.data(),
              [=](EdgeId c) TIEKIT_INLINE {
                return (counts[c] + prior) * inverse[c] * (pull * in_document[c] + base);
              });
    return total(lanes);
  }

  TIEKIT_INLINE void redraw(EdgeId d, EdgeId token) {
    const std::span<const NodeId> people =
        s_.coupling > 0 ? std::span<const NodeId>(&person_[token], 1) : corpus_.people_of(d);
    const NodeId* const of_word = word_source_[corpus_.words[token]];
    const double* const inverse = topic_totals_.inverse();
    double* const factor = topic_factor_.data();
    const double beta = s_.beta;
    if (s_.topic_first) {
      for (NodeId z = 0; z < s_.topics; ++z) factor[z] = weigh_communities(d, z) * inverse[z];
    } else {
      for (EdgeId z = 0; z < width_; ++z) factor[z] = (of_word[z] + beta) * inverse[z];
    }
    Lanes lanes{};
    EdgeId size = 0;
    for (const NodeId u : people) {
      add_lanes(lanes, width_, &running_[size],
                [=, scale = people.size() > 1 ? person_factor(d, u, of_word) : 1.0,
                 counts = person_topic_[u], prior = s_.topic_first ? s_.gamma : s_.alpha](EdgeId z)
                    TIEKIT_INLINE { return (counts[z] + prior) * factor[z] * scale; });
      size += width_;
    }
    const EdgeId at = draw(running_.data(), size, random_);
    const EdgeId place = people.size() > 1 ? at / width_ : 0;
    person_[token] = people[place];
    topic_[token] = static_cast<NodeId>(at - place * width_);
    if (s_.communities == 0) return;
    weigh_communities(d, s_.topic_first ? topic_[token] : person_[token]);
    community_[token] = static_cast<NodeId>(
        draw(community_running_.data(), std::ssize(community_running_), random_));
  }

  TIEKIT_INLINE double person_factor(EdgeId d, NodeId u, const NodeId* of_word) {
    const double inverse = person_totals_.inverse()[u];
    if (s_.topic_first) return (of_word[u] + s_.beta) * inverse;
    return s_.communities > 0 ? weigh_communities(d, u) * inverse : inverse;
  }

  Corpus corpus_;
  TopicSettings s_;
  Random random_;
  NodeId* person_;
  NodeId* topic_;
  NodeId* community_;
  EdgeId width_;
  Table person_topic_;
  Table word_source_;       // Words by topic; in CUT2, by person.
  Table member_community_;  // People by community; in CUT2, topics.
  Table document_community_;
  Totals person_totals_;
  Totals topic_totals_;
  Totals community_totals_;
  Buffer<double> topic_factor_;
  Buffer<double> running_;
  Buffer<double> community_running_;
};

}  // namespace

TopicChains sample_topics(std::span<const EdgeId> token_offsets, std::span<const NodeId> words,
                          std::span<const EdgeId> people_offsets, std::span<const NodeId> people,
                          const TopicSettings& settings, std::uint64_t seed, NodeId first_chain,
                          NodeId last_chain, Context& ctx) {
  const Corpus corpus{token_offsets, words, people_offsets, people};
  const EdgeId chains = last_chain - first_chain;
  const EdgeId tokens = std::ssize(words);
  const bool grouped = settings.communities > 0;
  Buffer<NodeId> person(chains * tokens);
  Buffer<NodeId> topic(chains * tokens);
  Buffer<NodeId> community(grouped ? chains * tokens : 0);
  Buffer<double> perplexity(grouped ? 0 : chains * settings.sweeps);
  ctx.expect(chains * settings.sweeps);
  parallel_tasks(ctx, chains, [&](EdgeId at, int /*worker*/) {
    Chain chain(corpus, settings, Random(seed, first_chain + at), &person[at * tokens],
                &topic[at * tokens], grouped ? &community[at * tokens] : nullptr, ctx);
    for (NodeId sweep = 0; sweep < settings.sweeps; ++sweep) {
      with_simd([&]<SimdLevel>() TIEKIT_INLINE { chain.sweep(ctx); });
      if (!grouped) perplexity[at * settings.sweeps + sweep] = chain.perplexity(ctx);
      ctx.advance();
    }
  });
  return {std::move(person), std::move(topic), std::move(community), std::move(perplexity)};
}

}  // namespace tiekit
