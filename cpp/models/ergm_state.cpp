#include "models/ergm_state.hpp"

namespace tiekit {

ErgmState::ErgmState(const Csr& g, const Terms& terms, Context& ctx)
    : terms_(terms),
      graph_(g.num_nodes(), g.directed(), g.num_arcs(), ctx),
      counts_triangles_(terms.has(TermKind::kTriples) || terms.has(TermKind::kEdgewise)),
      counts_two_paths_(terms.has(TermKind::kDyadwise)),
      statistics_(terms.size(), 0.0),
      partners_of_pair_(g.directed(), 0, ctx),
      marks_(g.num_nodes(), kNoTie),
      change_(terms.size()) {
  for_each_edge(g, [&](NodeId u, NodeId v) {
    ctx.checkpoint();
    change({u, v}, kNoTie);
    accept();
  });
}

// Calls visit(tie in a, tie in b) for each node in both lists.
template <class Visit>
void ErgmState::for_each_common(Links a, Links b, Visit visit) {
  if (a.empty() || b.empty()) return;
  TieId* const marks = marks_.data();
  for (const auto [node, tie] : a) marks[node] = tie;
  for (const auto [node, tie] : b) {
    if (marks[node] != kNoTie) visit(marks[node], tie);
  }
  for (const auto link : a) marks[link.node] = kNoTie;
}

// Calls visit(ends) for each two-step path that uses the pair.
template <class Visit>
void ErgmState::for_each_two_path(Visit visit) const {
  const auto [u, v] = pair_;
  for (const auto link : graph_.out(v)) {
    if (link.node != u) visit(NodePair{u, link.node});
  }
  for (const auto link : graph_.in(u)) {
    if (link.node != v) visit(NodePair{link.node, v});
  }
}

void ErgmState::find_triangles() {
  const auto [u, v] = pair_;
  partners_ = cycles_ = 0;
  supported_.clear();
  if (!graph_.directed()) {
    for_each_common(graph_.out(u), graph_.out(v), [&](TieId at_u, TieId at_v) {
      ++partners_;
      supported_.push_back(at_u);
      supported_.push_back(at_v);
    });
    return;
  }
  const auto support_first = [&](TieId tie, TieId /*other*/) { supported_.push_back(tie); };
  for_each_common(graph_.out(u), graph_.in(v), [&](TieId, TieId) { ++partners_; });
  for_each_common(graph_.out(v), graph_.in(u), [&](TieId, TieId) { ++cycles_; });
  for_each_common(graph_.out(u), graph_.out(v), support_first);
  for_each_common(graph_.in(v), graph_.in(u), support_first);
}

double ErgmState::change_of(const Term& term) const {
  const auto [u, v] = pair_;
  const std::size_t n = graph_.num_nodes();
  const std::vector<double>& data = term.data;
  // Counts are read as they would be without the tie.
  const int present = tie_ != kNoTie;
  const auto gain = [&](NodeId count) { return data[count - present + 1] - data[count - present]; };
  double sum = 0;
  switch (term.kind) {
    case TermKind::kMutual:
      return graph_.find(v, u) != kNoTie ? 1 : 0;
    case TermKind::kDegree:
      return data[graph_.out(u).size() - present] + data[n + graph_.in(v).size() - present];
    case TermKind::kIsolates:
      for (const NodeId end : {u, v}) {
        const auto arriving = graph_.directed() ? std::ssize(graph_.in(end)) : 0;
        if (std::ssize(graph_.out(end)) + arriving == present) --sum;
      }
      return sum;
    case TermKind::kTriples:
      if (!graph_.directed()) return partners_;
      return data[0] * static_cast<double>(partners_ + supported_.size()) + data[1] * cycles_;
    case TermKind::kEdgewise:
      for (const TieId tie : supported_) sum += gain(partners_of_tie_[tie]);
      return sum + data[partners_];
    case TermKind::kDyadwise:
      for_each_two_path([&](NodePair ends) { sum += gain(partners_of_pair_.get(ends)); });
      return sum;
    default:
      return term.of_pair(n, u, v);
  }
}

std::span<const double> ErgmState::change(NodePair pair, TieId tie) {
  pair_ = pair;
  tie_ = tie;
  if (counts_triangles_) find_triangles();
  for (std::size_t k = 0; k < change_.size(); ++k) change_[k] = change_of(terms_.items[k]);
  return change_;
}

void ErgmState::accept() {
  const int sign = tie_ == kNoTie ? 1 : -1;
  for (std::size_t k = 0; k < change_.size(); ++k) statistics_[k] += sign * change_[k];
  for (const TieId tie : supported_) partners_of_tie_[tie] += sign;
  if (counts_two_paths_) {
    for_each_two_path([&](NodePair ends) {
      NodeId& partners = partners_of_pair_[ends];
      partners += sign;
      if (partners == 0) partners_of_pair_.erase(ends);
    });
  }
  if (tie_ != kNoTie) {
    graph_.remove(tie_);
    return;
  }
  const TieId tie = graph_.add(pair_.source, pair_.target);
  if (tie == std::ssize(partners_of_tie_)) partners_of_tie_.emplace_back();
  partners_of_tie_[tie] = partners_;
}

}  // namespace tiekit
