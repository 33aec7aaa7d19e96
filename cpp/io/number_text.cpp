#include "io/number_text.hpp"

#include <array>

#include "io/text_index.hpp"

namespace tiekit::io {

std::tuple<Buffer<Byte>, Buffer<Offset>, Buffer<NodeId>> number_text(Cells single, Cells left,
                                                                     Cells right, Context& ctx) {
  constexpr std::int64_t kTask = 1 << 13;
  const std::array<Cells, 2> pair{left, right};
  Buffer<NodeId> nodes(single.size() + 2 * left.size());
  const auto gather = [&](std::int64_t task, TextIndex::Words& words) {
    const std::int64_t first = task * kTask;
    words.resize(std::min<std::int64_t>(kTask, std::ssize(nodes) - first));
    std::int64_t i = first - single.size();
    for (std::string_view& word : words) {
      word = i < 0 ? single[i + single.size()] : pair[i & 1][i >> 1];
      ++i;
    }
    return nodes.data() + first;
  };
  TextIndex index;
  index.number(ceil_div(std::ssize(nodes), kTask), gather, ctx);
  return {std::move(index.bytes), std::move(index.offsets), std::move(nodes)};
}

}  // namespace tiekit::io
