#include "links/best_links.hpp"

namespace tiekit {

void BestLinks::trim() {
  if (std::ssize(links_) < k_) return;
  std::nth_element(links_.begin(), links_.begin() + (k_ - 1), links_.end(), ranks_before);
  links_.resize(k_);
  bar_ = links_.back();
}

void BestLinks::absorb(BestLinks& other) {
  for (const Link& link : other.links_) offer(link);
  other.links_.clear();
}

std::vector<Link>& BestLinks::sorted() {
  trim();
  std::ranges::sort(links_, ranks_before);
  return links_;
}

void write_links(std::span<const Link> links, Links& arrays, std::size_t at) {
  auto& [pairs, scores] = arrays;
  for (const Link& link : links) {
    pairs[at] = {link.source, link.target};
    scores[at++] = link.score;
  }
}

Links as_arrays(std::span<const Link> links) {
  Links arrays{Buffer<NodePair>(links.size()), Buffer<double>(links.size())};
  write_links(links, arrays, 0);
  return arrays;
}

Links best_of_all(PerWorker<BestLinks>& found, std::int64_t k) {
  BestLinks best(k, kNoBar);
  found.for_each([&](BestLinks& part) { best.absorb(part); });
  return as_arrays(best.sorted());
}

void pad_with_zeros(const Csr& g, NodeId first, NodeId last, bool once, std::int64_t k,
                    std::vector<Link>& links, Context& ctx) {
  if (std::ssize(links) >= k) return;
  std::vector<std::pair<NodeId, NodeId>> taken;
  taken.reserve(links.size());
  for (const Link& link : links) taken.emplace_back(link.source, link.target);
  std::ranges::sort(taken);
  auto next_taken = taken.begin();
  for (NodeId x = first; x < last; ++x) {
    ctx.checkpoint();
    for (NodeId y = once ? x + 1 : 0; y < g.num_nodes(); ++y) {
      if (next_taken != taken.end() && *next_taken == std::pair(x, y)) {
        ++next_taken;
      } else if (is_absent(g, x, y)) {
        links.push_back({0, x, y});
        if (std::ssize(links) == k) return;
      }
    }
  }
}

Links merge_links(const Csr& g, std::span<const NodePair> pairs, std::span<const double> scores,
                  std::int64_t k, bool pad, Context& ctx) {
  BestLinks best(k, kNoBar);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    best.offer({scores[i], pairs[i].source, pairs[i].target});
  }
  std::vector<Link>& links = best.sorted();
  if (pad) pad_with_zeros(g, 0, g.num_nodes(), !g.directed(), k, links, ctx);
  return as_arrays(links);
}

}  // namespace tiekit
