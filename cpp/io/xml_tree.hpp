// A GraphML or GEXF document as columns, filled from the events of a parser.
#pragma once

#include <list>
#include <unordered_map>

#include "io/text.hpp"

namespace tiekit::io {

inline constexpr int kMaxXmlDepth = 200;
inline constexpr int kMaxXmlNames = 10'000;

struct XmlAttribute {
  std::string_view name;
  std::string_view value;
};

// Elements are numbered in document order, and names lose their prefix. The key "node" lists the
// elements of that name, and "node id" those that have that attribute. The values of nodes and
// edges are listed by what they are values of, as "node/data=age" or "edge/attvalue=0".
class XmlTree {
 public:
  struct Column {
    std::string key;
    // Empty for an attribute that no element of its name has lacked so far.
    Buffer<std::int64_t> elements{};
    // One cell an element, end to end. None for names that hold only other elements.
    Buffer<Byte> text{};
    Buffer<Offset> offsets{};
    // For an attribute, the column of its element's name.
    const Column* named = nullptr;
    // The likely next columns, which save nearly every lookup.
    Column* next_attribute = nullptr;
    Column* next_element = nullptr;

    std::int64_t size() const { return std::ssize(offsets) - 1; }
    std::span<const std::int64_t> owners() const;
  };

  // Columns point at each other, so a tree is not copied.
  XmlTree() = default;
  XmlTree(XmlTree&&) noexcept = default;
  XmlTree& operator=(XmlTree&&) noexcept = default;

  void start(std::string_view name, std::span<const XmlAttribute> attributes);
  // Only the text before an element's first child is kept.
  bool takes_text() const { return taking_text_ != nullptr; }
  void add_text(std::string_view text);
  void end();

  // Adds the elements of another tree to the element that is open. So many more parts will follow.
  void adopt(const XmlTree& part, std::int64_t parts_left);

  const std::list<Column>& columns() const { return columns_; }
  const Column& column(std::string_view key) const { return *by_key_.at(key); }
  // -1 for the root.
  std::span<const std::int64_t> parents() const { return parents_; }

 private:
  struct Open {
    std::int64_t element;
    // "node" or "edge", if values in this element are theirs.
    std::string_view holder;
  };

  Column& column_of(std::string_view key, const Column* named);
  template <class... Parts>
  Column& guessed(Column*& guess, const Column* named, Parts... parts);
  bool add_value(std::string_view holder, std::string_view tag,
                 std::span<const XmlAttribute> attributes);
  void add_element(std::string_view tag, std::span<const XmlAttribute> attributes, bool has_text);

  std::list<Column> columns_;
  std::unordered_map<std::string_view, Column*> by_key_;
  std::vector<Open> open_;
  Buffer<std::int64_t> parents_;
  int value_keys_ = 0;
  // The column of the last element.
  Column* last_ = nullptr;
  Column* taking_text_ = nullptr;
};

}  // namespace tiekit::io
