// The values of a file's records, gathered by key.
#pragma once

#include <unordered_map>

#include "io/text.hpp"

namespace tiekit::io {

// The cells of one key: the record that owns each, and where it lies in a text.
struct KeyedColumn {
  std::string key;
  Buffer<std::int64_t> owners{};
  Buffer<Offset> begins{};
  Buffer<Offset> ends{};

  void add(std::int64_t owner, Offset begin, Offset end) {
    owners.push_back(owner);
    begins.push_back(begin);
    ends.push_back(end);
  }
};
using KeyedColumns = std::vector<KeyedColumn>;

class KeyedCells {
 public:
  // The key is `prefix` and then `name`.
  void add(std::string_view prefix, std::string_view name, std::int64_t owner, Offset begin,
           Offset end);
  std::int64_t num_keys() const { return std::ssize(columns_) - 1; }
  KeyedColumns finish();

 private:
  struct Column {
    KeyedColumn cells;
    // Records repeat their keys in order, so this guess saves nearly every lookup.
    std::size_t next = 0;
  };

  // The first has no key, and only guesses.
  std::vector<Column> columns_{1};
  std::unordered_map<std::string, std::size_t> numbers_;
  std::size_t last_ = 0;
};

}  // namespace tiekit::io
