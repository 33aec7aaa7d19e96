// A list for each of many rows, all in one array. As many vectors would take seconds to make and to
// free, deaf to Ctrl-C. A full row moves to the end, where it gets twice the room.
#pragma once

#include <span>

#include "core/filled.hpp"

namespace tiekit {

template <class T>
class GrowingRows {
 public:
  GrowingRows(std::size_t rows, std::size_t expected_items, Context& ctx)
      : rows_(filled(rows, Row{}, ctx)) {
    items_.reserve(4 * expected_items);
  }

  // Good until the next push_back, to any row.
  std::span<T> operator[](std::size_t r) { return {items_.data() + rows_[r].start, rows_[r].size}; }
  std::span<const T> operator[](std::size_t r) const {
    return {items_.data() + rows_[r].start, rows_[r].size};
  }

  void push_back(std::size_t r, T item) {
    Row& row = rows_[r];
    if (row.size == row.room) {
      const std::size_t start = items_.size();
      row.room = std::max(2 * row.room, 2U);
      items_.resize(start + row.room);
      std::copy_n(&items_[row.start], row.size, &items_[start]);
      row.start = start;
    }
    items_[row.start + row.size++] = item;
  }

  void pop_back(std::size_t r) { --rows_[r].size; }

 private:
  struct Row {
    std::size_t start;
    std::uint32_t size;
    std::uint32_t room;
  };
  Buffer<Row> rows_;
  Buffer<T> items_;
};

}  // namespace tiekit
