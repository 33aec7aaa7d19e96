// The Jaro-Winkler similarity of texts (Winkler 1990), from 0 to 1.
#pragma once

#include <span>

#include "core/context.hpp"
#include "core/types.hpp"

namespace tiekit {

// Text i is the code points from offsets[i] up to offsets[i + 1]. An empty text is like no other.
Buffer<double> jaro_winkler(std::span<const std::uint32_t> letters, std::span<const EdgeId> offsets,
                            std::span<const NodePair> pairs, Context& ctx);

}  // namespace tiekit
