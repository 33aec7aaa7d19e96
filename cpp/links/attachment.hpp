// Preferential attachment: the source's strength out times the target's strength in. For the best
// absent links, each source walks the targets from the strongest until one fails to clear the bar.
#pragma once

#include "links/best_links.hpp"

namespace tiekit {

Buffer<double> attachment_scores(const Csr& g, std::span<const NodePair> pairs, Context& ctx);

// Positive scores only, for the sources from `first` to `last`; ranges merge as top_overlap's do.
Links top_attachment(const Csr& g, std::int64_t k, NodeId first, NodeId last, Context& ctx);

Links top_attachment_of_each(const Csr& g, std::span<const NodeId> sources, std::int64_t k,
                             Context& ctx);

}  // namespace tiekit
