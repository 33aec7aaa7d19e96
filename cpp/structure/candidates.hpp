// The small dense problem that a clique search solves at each root: its later neighbours in a
// degeneracy order are the candidates, and ties to them are rows of bits (Eppstein, Loeffler and
// Strash, ACM J. Exp. Algorithmics 18, 2013).
#pragma once

#include <bit>
#include <span>

#include "structure/cores.hpp"
#include "structure/oriented.hpp"

namespace tiekit {

using Word = std::uint64_t;
inline constexpr int kWordBits = 64;

inline void set_bit(Word* bits, NodeId i) { bits[i / kWordBits] |= Word{1} << (i % kWordBits); }
inline void clear_bit(Word* bits, NodeId i) {
  bits[i / kWordBits] &= ~(Word{1} << (i % kWordBits));
}
inline bool has_bit(const Word* bits, NodeId i) {
  return (bits[i / kWordBits] >> (i % kWordBits) & 1) != 0;
}

// kNoNode if no bit is set.
inline NodeId first_bit(const Word* bits, int words) {
  for (int w = 0; w < words; ++w) {
    if (bits[w] != 0) return w * kWordBits + std::countr_zero(bits[w]);
  }
  return kNoNode;
}

inline NodeId count_common(const Word* a, const Word* b, int words) {
  NodeId count = 0;
  for (int w = 0; w < words; ++w) count += std::popcount(a[w] & b[w]);
  return count;
}

template <class Visit>
void for_each_bit(const Word* bits, int words, Visit visit) {
  for (int w = 0; w < words; ++w) {
    for (Word rest = bits[w]; rest != 0; rest &= rest - 1) {
      visit(w * kWordBits + std::countr_zero(rest));
    }
  }
}

// A loop-free undirected graph, ready for clique searches.
struct Degeneracy {
  Degeneracy(const Csr& graph, Context& ctx);

  Csr g;
  Peeling peeling;
  Oriented later;
};

// One bit for each candidate, and one row for each candidate and then each barred node.
class Candidates {
 public:
  // `slot` is scratch memory: kNoNode for every node, before and after. `barred` may hold the
  // candidates too; those with no tie to a candidate are left out.
  void load(const Oriented& later, std::span<const NodeId> nodes, std::span<const NodeId> barred,
            std::span<NodeId> slot);

  std::span<const NodeId> nodes() const { return nodes_; }
  NodeId size() const { return static_cast<NodeId>(nodes_.size()); }
  NodeId num_rows() const { return num_rows_; }
  int words() const { return words_; }
  const Word* row(NodeId i) const { return rows_.data() + std::ptrdiff_t{i} * words_; }
  void fill(Word* bits) const;

 private:
  std::span<const NodeId> nodes_;
  std::vector<Word> rows_;
  NodeId num_rows_ = 0;
  int words_ = 1;
};

}  // namespace tiekit
