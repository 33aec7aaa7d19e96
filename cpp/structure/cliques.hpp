// Cliques in batches of bounded size, by Bron and Kerbosch's search with Tomita's pivot.
#pragma once

#include <memory>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

class CliqueStream {
 public:
  // Takes a loop-free undirected graph. With `maximal` false, cliques inside others come too.
  CliqueStream(const Csr& g, NodeId min_size, NodeId max_size, bool maximal, Context& ctx);

  // The members of some cliques, each in rising order, and where each clique ends among them.
  // Both are empty once all have been given. The order does not depend on the threads.
  std::tuple<Buffer<NodeId>, Buffer<EdgeId>> next(Context& ctx);

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace tiekit
