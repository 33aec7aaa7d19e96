#include "structure/candidates.hpp"

namespace tiekit {
namespace {

Buffer<NodeId> places_in(std::span<const NodeId> order) {
  Buffer<NodeId> place(order.size());
  for (NodeId i = 0; i < std::ssize(order); ++i) place[order[i]] = i;
  return place;
}

}  // namespace

Degeneracy::Degeneracy(const Csr& graph, Context& ctx)
    : g(graph), peeling(peel(g, Counted::kAll, ctx)), later(g, places_in(peeling.order), ctx) {}

void Candidates::fill(Word* bits) const {
  std::fill_n(bits, words_, ~Word{0});
  bits[words_ - 1] = (Word{1} << (size() % kWordBits)) - 1;
}

void Candidates::load(const Oriented& later, std::span<const NodeId> nodes,
                      std::span<const NodeId> barred, std::span<NodeId> slot) {
  nodes_ = nodes;
  // One spare bit takes the ties to other nodes, in place of a branch.
  words_ = size() / kWordBits + 1;
  const auto spare = static_cast<std::uint32_t>(size());
  rows_.assign((nodes.size() + barred.size() + 1) * words_, 0);
  const auto writable = [&](NodeId i) { return rows_.data() + std::ptrdiff_t{i} * words_; };
  const auto gather = [&](NodeId v, Word* bits) {
    const auto bit_of = [&](NodeId w) { return std::min<std::uint32_t>(slot[w], spare); };
    if (words_ == 1) {
      Word word = 0;
      for (const NodeId w : later.above(v)) word |= Word{1} << bit_of(w);
      bits[0] = word;
    } else {
      for (const NodeId w : later.above(v)) set_bit(bits, static_cast<NodeId>(bit_of(w)));
    }
    clear_bit(bits, size());
  };
  for (NodeId i = 0; i < size(); ++i) slot[nodes[i]] = i;
  for (NodeId i = 0; i < size(); ++i) gather(nodes[i], writable(i));
  for (NodeId i = 0; i < size(); ++i) {
    for_each_bit(row(i), words_, [&](NodeId j) { set_bit(writable(j), i); });
  }
  num_rows_ = size();
  for (const NodeId v : barred) {
    if (slot[v] != kNoNode) continue;
    gather(v, writable(num_rows_));
    num_rows_ += first_bit(row(num_rows_), words_) != kNoNode;
  }
  for (const NodeId v : nodes) slot[v] = kNoNode;
}

}  // namespace tiekit
