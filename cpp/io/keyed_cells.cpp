#include "io/keyed_cells.hpp"

namespace tiekit::io {

void KeyedCells::add(std::string_view prefix, std::string_view name, std::int64_t owner,
                     Offset begin, Offset end) {
  std::size_t own = columns_[last_].next;
  const std::string_view guess = columns_[own].key;
  if (own == 0 || !guess.starts_with(prefix) || guess.substr(prefix.size()) != name) {
    const auto [found, is_new] =
        numbers_.try_emplace(std::string(prefix).append(name), columns_.size());
    if (is_new) columns_.push_back({found->first, {}});
    columns_[last_].next = own = found->second;
  }
  last_ = own;
  for (const std::int64_t field : {owner, begin, end}) columns_[own].fields.push_back(field);
}

KeyedCells::Arrays KeyedCells::finish() const {
  std::string keys;
  Buffer<std::int64_t> counts;
  std::size_t size = 0;
  for (const Column& column : std::span(columns_).subspan(1)) {
    (keys += column.key) += '\n';
    counts.push_back(std::ssize(column.fields) / 3);
    size += column.fields.size();
  }
  Buffer<std::int64_t> fields(size);
  std::int64_t* out = fields.data();
  for (const Column& column : columns_) {
    for (std::size_t field = 0; field < 3; ++field) {
      for (std::size_t i = field; i < column.fields.size(); i += 3) *out++ = column.fields[i];
    }
  }
  return {Buffer<Byte>(keys.begin(), keys.end()), std::move(counts), std::move(fields)};
}

}  // namespace tiekit::io
