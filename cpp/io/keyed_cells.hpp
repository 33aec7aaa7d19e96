// The values of a file's records, gathered by key.
#pragma once

#include <tuple>
#include <unordered_map>

#include "io/text.hpp"

namespace tiekit::io {

class KeyedCells {
 public:
  // The keys, one a line; how many cells each has; and key by key, the cells' owners, their
  // beginnings and their ends.
  using Arrays = std::tuple<Buffer<Byte>, Buffer<std::int64_t>, Buffer<std::int64_t>>;

  // The key is `prefix` and then `name`.
  void add(std::string_view prefix, std::string_view name, std::int64_t owner, Offset begin,
           Offset end);
  std::int64_t num_keys() const { return std::ssize(columns_) - 1; }
  Arrays finish() const;

 private:
  struct Column {
    std::string key;
    Buffer<std::int64_t> fields;
    // Records repeat their keys in order, so this guess saves nearly every lookup.
    std::size_t next = 0;
  };

  // The first has no key, and only guesses.
  std::vector<Column> columns_{1};
  std::unordered_map<std::string, std::size_t> numbers_;
  std::size_t last_ = 0;
};

}  // namespace tiekit::io
