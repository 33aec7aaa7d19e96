// An XML document as flat arrays, filled from the events of a stock parser.
#pragma once

#include <tuple>
#include <unordered_map>

#include "io/keyed_cells.hpp"

namespace tiekit::io {

inline constexpr int kMaxXmlDepth = 200;
inline constexpr int kMaxXmlNames = 10'000;

// Elements are numbered in document order, and names lose their prefix. The key "node" lists the
// elements of that name with their text, and "node id" those that have that attribute.
class XmlTree {
 public:
  // Each key's values, owned by elements; the text that those point into; and each element's
  // parent, -1 for the root.
  using Arrays = std::tuple<KeyedColumns, Buffer<Byte>, Buffer<std::int64_t>>;

  explicit XmlTree(std::size_t document_size);

  // `attributes` holds names and values in turn, and then a null.
  void start(const char* name, const char** attributes);
  void add_text(std::string_view text);
  void end();

  // Adds what is under the root of another tree to the element that is open.
  void adopt(const XmlTree& part);

  Arrays finish();

 private:
  struct Key {
    KeyedColumn values;
    // Likely keys of the next attribute and of the next element, which save nearly every lookup.
    int next_attribute = 0;
    int next_element = 0;
  };
  struct Open {
    std::int64_t element;
    int key;
    std::size_t value;
  };

  int key_of(std::string name);
  void append(std::string_view text);
  void close_text();

  std::vector<Key> keys_{1};
  std::unordered_map<std::string, int> key_numbers_;
  std::vector<Open> open_;
  Buffer<Byte> text_;
  Offset text_size_ = 0;
  Buffer<std::int64_t> parents_;
  int last_key_ = 0;
  // Only the text before an element's first child is kept.
  bool takes_text_ = false;
};

}  // namespace tiekit::io
