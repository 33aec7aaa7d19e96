#include "search/referral.hpp"

#include <numeric>

#include "core/trials.hpp"

namespace tiekit {
namespace {

class Enquiry {
 public:
  Enquiry(const Csr& g, const Referrals& rules) : g_(g), rules_(rules), people_(g.num_nodes()) {}

  // Returns how many were asked, and appends each answer's chain, backwards, to `chains`.
  template <class Knows, class Relevance>
  std::int64_t run(NodeId asker, Knows knows, Relevance relevance, std::vector<NodeId>& chains,
                   Context& ctx) {
    for (const NodeId v : referred_) people_[v] = {};
    referred_.assign(1, asker);
    waiting_.clear();
    people_[asker] = {.weight = 1, .depth = 0, .asked = true};
    refer(asker, relevance);
    std::int64_t asked = 0;
    for (NodeId answers = 0; answers < rules_.answers && !waiting_.empty();) {
      std::ranges::pop_heap(waiting_);
      const NodeId v = -waiting_.back().second;
      waiting_.pop_back();
      if (std::exchange(people_[v].asked, true)) continue;
      pacer_.spend(g_.degree(v) * std::int64_t{8} + 1, ctx);
      ++asked;
      if (knows(v)) {
        ++answers;
        for (NodeId u = v; u != kNoNode; u = people_[u].referrer) chains.push_back(u);
      } else if (people_[v].depth < rules_.max_depth) {
        refer(v, relevance);
      }
    }
    return asked;
  }

 private:
  struct Person {
    double weight = 0;
    NodeId depth = kMaxNodes;
    NodeId referrer = kNoNode;
    bool asked = false;
  };
  using Ranked = std::pair<double, NodeId>;  // (score, -node): ties go to the smallest node.

  template <class Relevance>
  void refer(NodeId u, Relevance relevance) {
    best_.clear();
    for (const NodeId v : g_.neighbors(u)) {
      if (!people_[v].asked) best_.emplace_back(relevance(v), -v);
    }
    if (std::ssize(best_) > rules_.fan_out) {
      std::ranges::nth_element(best_, best_.begin() + rules_.fan_out, std::greater{});
      best_.resize(rules_.fan_out);
    }
    for (const auto& [score, negated] : best_) {
      Person& person = people_[-negated];
      if (person.referrer == kNoNode) referred_.push_back(-negated);
      if (people_[u].depth + 1 < person.depth) {
        person.depth = people_[u].depth + 1;
        person.referrer = u;
      }
      person.weight += people_[u].weight * score;
      waiting_.emplace_back(person.weight, negated);
      std::ranges::push_heap(waiting_);
    }
  }

  const Csr& g_;
  Referrals rules_;
  std::vector<Person> people_;
  std::vector<NodeId> referred_;
  std::vector<Ranked> waiting_;
  std::vector<Ranked> best_;
  Pacer pacer_;
};

}  // namespace

std::tuple<Buffer<std::int64_t>, Buffer<std::int64_t>, Buffer<std::int64_t>, Buffer<NodeId>>
referral_search(const Csr& g, const Referrals& rules, std::int64_t topics,
                std::span<const double> expertise, std::span<const double> estimates,
                std::span<const double> sociability, std::span<const double> queries,
                std::span<const NodeId> askers, Context& ctx) {
  constexpr double kSlack = 1e-12;  // A match that equals the least one must not fail by rounding.
  Buffer<std::int64_t> asked(askers.size());
  std::vector<std::vector<NodeId>> found(askers.size());
  PerWorker<Enquiry> enquiries(ctx);
  ctx.expect(std::ssize(askers));
  parallel_trials(ctx, 0, std::ssize(askers), [&](std::int64_t trial, int worker) {
    const auto query = queries.subspan(std::ssize(queries) > topics ? trial * topics : 0, topics);
    const auto match = [&](std::span<const double> rows, NodeId v) {
      return std::inner_product(query.begin(), query.end(), rows.begin() + v * topics, 0.0);
    };
    const auto knows = [&](NodeId v) { return match(expertise, v) >= rules.least_match - kSlack; };
    const auto relevance = [&](NodeId v) {
      const double social = rules.sociability_weight;
      return (1 - social) * match(estimates, v) + social * sociability[v];
    };
    asked[trial] =
        enquiries.get(worker, g, rules).run(askers[trial], knows, relevance, found[trial], ctx);
  });

  Buffer<std::int64_t> trials;
  Buffer<std::int64_t> hops;
  Buffer<NodeId> chains;
  for (std::int64_t trial = 0; trial < std::ssize(askers); ++trial) {
    for (auto begin = found[trial].begin(); begin != found[trial].end();) {
      const auto end = std::find(begin, found[trial].end(), askers[trial]) + 1;
      trials.push_back(trial);
      hops.push_back(end - begin - 1);
      std::reverse_copy(begin, end, std::back_inserter(chains));
      begin = end;
    }
  }
  return {std::move(asked), std::move(trials), std::move(hops), std::move(chains)};
}

}  // namespace tiekit
