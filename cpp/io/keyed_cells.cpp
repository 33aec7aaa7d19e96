#include "io/keyed_cells.hpp"

namespace tiekit::io {

void KeyedCells::add(std::string_view prefix, std::string_view name, std::int64_t owner,
                     Offset begin, Offset end) {
  std::size_t own = columns_[last_].next;
  const std::string_view guess = columns_[own].cells.key;
  if (own == 0 || !guess.starts_with(prefix) || guess.substr(prefix.size()) != name) {
    const auto [found, is_new] =
        numbers_.try_emplace(std::string(prefix).append(name), columns_.size());
    if (is_new) columns_.push_back({{found->first}});
    columns_[last_].next = own = found->second;
  }
  last_ = own;
  columns_[own].cells.add(owner, begin, end);
}

KeyedColumns KeyedCells::finish() {
  KeyedColumns found;
  for (Column& column : std::span(columns_).subspan(1)) found.push_back(std::move(column.cells));
  return found;
}

}  // namespace tiekit::io
