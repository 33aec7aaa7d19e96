// The small dense problem that a clique search solves at each root: its later neighbours in a
// degeneracy order are the candidates, and ties to them are rows of bits (Eppstein, Loeffler and
// Strash, ACM J. Exp. Algorithmics 18, 2013).
#pragma once

#include <span>

#include "structure/bits.hpp"
#include "structure/cores.hpp"
#include "structure/oriented.hpp"

namespace tiekit {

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
