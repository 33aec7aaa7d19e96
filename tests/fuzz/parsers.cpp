// A libFuzzer target for the parsers in cpp/io. The first byte picks the separator and the width.
#include <algorithm>
#include <cstdlib>
#include <map>

#include "io/gml.hpp"
#include "io/number_text.hpp"
#include "io/plain_rows.hpp"
#include "io/plain_xml.hpp"
#include "io/tidy_rows.hpp"
#include "io/words.hpp"

namespace {

using namespace tiekit;
using namespace tiekit::io;

void require(bool holds) {
  if (!holds) std::abort();
}

void check_words(Bytes text, int width, Context& ctx) {
  const auto [begins, ends, first_word, counts] = split_words(text, 0, ' ', ctx);
  require(std::ranges::is_sorted(first_word));
  require(counts.empty() || first_word.back() + counts.back() == std::ssize(begins));
  const Cells words{text, begins, ends};
  const auto [values, spellings, found] = parse_numbers(text, begins, ends, ctx);
  const auto [bytes, offsets, nodes] = number_text(words, {}, {}, ctx);
  std::map<std::string_view, std::size_t> seen;
  for (std::int64_t i = 0; i < words.size(); ++i) {
    require(seen.try_emplace(words[i], seen.size()).first->second == std::size_t(nodes[i]));
  }
  // Where the quick reader accepts a text with no comments, it must agree with the general one.
  const auto [plain, ids, extras, is_real] = plain_rows<std::int32_t>(text, 0, ' ', width - 2, ctx);
  if (plain && std::ranges::none_of(text, [](Byte c) { return c == '#' || c == '%'; })) {
    require(ids.size() + extras.size() == values.size());
    for (std::size_t i = 0; i < ids.size(); ++i) require(ids[i] == values[i / 2 * width + i % 2]);
  }
  const auto [rows, names, name_ends] = plain_text_rows(text, 0, ' ', width - 2, ctx);
  const auto& codes = std::get<1>(rows);
  require(!std::get<0>(rows) || codes.size() * width == 2 * values.size());
  for (std::size_t i = 0; i < codes.size(); ++i) {
    const Byte* const first = names.data();
    require(as_chars(first + name_ends[codes[i]], first + name_ends[codes[i] + 1]) ==
            words[i / 2 * width + i % 2]);
  }
}

void check_rows(Bytes text, char separator, int width, Context& ctx) {
  plain_pairs(text, ctx);
  plain_entries(text, 0, 9, 9, width > 2, ctx);
  plain_rows<std::int64_t>(text, 0, separator, width - 2, ctx);
  plain_text_rows(text, 0, separator, width - 2, ctx);
  const auto [once, begins] = tidy_rows(text, 0, separator, width, ctx);
  try {
    require(std::get<0>(tidy_rows(once, 0, separator, width, ctx)) == once);
  } catch (const std::invalid_argument&) {
    require(false);
  }
}

void check_gml(Bytes text, Context& ctx) {
  const auto [graphs, columns, nodes, edges] = parse_gml(text, 0, ctx);
  for (const auto& [key, owners, begins, ends] : columns) {
    for (std::size_t i = 0; i < owners.size(); ++i) {
      require(0 < begins[i] && begins[i] <= ends[i] && ends[i] <= std::ssize(text));
    }
  }
}

void check_xml(Bytes text, Context& ctx) {
  XmlTree part;
  if (!read_plain_xml(as_chars(text.data(), text.data() + text.size()), part, ctx)) return;
  XmlTree tree;
  tree.start("node", {});
  for (const int parts_left : {1, 0}) tree.adopt(part, parts_left);
  for (const auto& column : tree.columns()) {
    require(std::ranges::is_sorted(column.owners()));
    require(column.size() == 0 || column.size() == std::ssize(column.owners()));
    require(column.offsets.back() == std::ssize(column.text));
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const Bytes text(data + 1, size - 1);
  const int width = 2 + data[0] / 3 % 3;
  Context ctx;
  check_words(text, width, ctx);
  try {
    check_rows(text, ",;\t"[data[0] % 3], width, ctx);
  } catch (const std::invalid_argument&) {
  }
  try {
    check_gml(text, ctx);
  } catch (const std::invalid_argument&) {
  }
  try {
    check_xml(text, ctx);
  } catch (const std::invalid_argument&) {
  }
  return 0;
}
