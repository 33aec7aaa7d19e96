#include "io/number_text.hpp"

#include <array>

#include "io/text_index.hpp"

namespace tiekit::io {

std::tuple<Buffer<Byte>, Buffer<Offset>, Buffer<NodeId>> number_text(
    Bytes text, Offsets begins, Offsets ends, Bytes second_text, Offsets second_begins,
    Offsets second_ends, Context& ctx) {
  constexpr std::int64_t kTask = 1 << 13;
  const std::array<Cells, 2> columns{
      {{text, begins, ends}, {second_text, second_begins, second_ends}}};
  const int paired = second_begins.empty() ? 0 : 1;
  Buffer<NodeId> nodes(begins.size() << paired);
  const auto gather = [&](std::int64_t task, TextIndex::Words& words) {
    const std::int64_t first = task * kTask;
    words.resize(std::min<std::int64_t>(kTask, std::ssize(nodes) - first));
    std::int64_t i = first;
    for (std::string_view& word : words) {
      word = columns[i & paired][i >> paired];
      ++i;
    }
    return nodes.data() + first;
  };
  TextIndex index;
  index.number(ceil_div(std::ssize(nodes), kTask), gather, ctx);
  return {std::move(index.bytes), std::move(index.offsets), std::move(nodes)};
}

}  // namespace tiekit::io
