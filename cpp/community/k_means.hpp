// Lloyd's k-means from k-means++ starts (Arthur and Vassilvitskii, SODA 2007). Each start is a
// task.
#pragma once

#include <span>

#include "core/context.hpp"
#include "core/types.hpp"

namespace tiekit::community {

// Each point's group, from the start that fills most groups and then lies closest. The points are
// rows of `width` numbers, about 1 long. There are fewer than k groups if fewer points differ.
Buffer<NodeId> k_means(std::span<const double> points, NodeId width, NodeId k, NodeId starts,
                       std::uint64_t seed, Context& ctx);

}  // namespace tiekit::community
