// One flat loop over the arcs, for light work: the ends of short rows cannot be predicted, and a
// loop for each row would spend most of its time on them.
#pragma once

#include <algorithm>
#include <array>

#include "core/csr.hpp"

namespace tiekit {

// Calls visit(source, arc) for the arcs of the nodes [first, last), in order.
template <class Visit>
void for_each_arc(const Csr& g, NodeId first, NodeId last, Visit visit) {
  constexpr EdgeId kBlock = 2048;
  const EdgeId* const offsets = g.offsets().data();
  const EdgeId end = offsets[last];
  if ((end - offsets[first]) / 16 > last - first) {
    for (NodeId u = first; u < last; ++u) {
      for (EdgeId arc = offsets[u], stop = offsets[u + 1]; arc < stop; ++arc) visit(u, arc);
    }
    return;
  }
  // The last node whose row starts at each arc. Any before it have empty rows.
  std::array<NodeId, kBlock> starts_here;
  NodeId source = first;
  for (EdgeId base = offsets[first]; base < end; base += kBlock) {
    const EdgeId size = std::min(kBlock, end - base);
    std::fill_n(starts_here.begin(), size, 0);
    for (; offsets[first] < base + size; ++first) starts_here[offsets[first] - base] = first;
    for (EdgeId i = 0; i < size; ++i) {
      source = std::max(source, starts_here[i]);
      visit(source, base + i);
    }
  }
}

}  // namespace tiekit
