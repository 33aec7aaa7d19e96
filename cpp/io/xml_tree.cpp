#include "io/xml_tree.hpp"

namespace tiekit::io {
namespace {

using Column = XmlTree::Column;
using namespace std::string_view_literals;

std::string_view local_name(std::string_view name) { return name.substr(name.rfind(':') + 1); }

const XmlAttribute* find(std::span<const XmlAttribute> attributes, std::string_view name) {
  const auto found = std::ranges::find(attributes, name, &XmlAttribute::name);
  return found == attributes.end() ? nullptr : &*found;
}

template <class T>
void append(Buffer<T>& to, std::span<const T> items, T shift) {
  const std::size_t size = to.size();
  to.resize(size + items.size());
  std::ranges::transform(items, to.begin() + size, [shift](T item) { return item + shift; });
}

// Doubling a large column would copy it onto fresh pages, deaf to Ctrl-C. So one that has come some
// way gets room for as much again from every part that is left.
template <class T>
void foresee(Buffer<T>& to, const Buffer<T>& added, std::int64_t parts_left) {
  const std::size_t needed = to.size() + added.size();
  const std::size_t foreseen = needed + added.size() * parts_left * 5 / 4;
  if (needed > to.capacity() && foreseen < 32 * to.size()) {
    to.reserve(std::max(foreseen, needed + needed / 8));
  }
}

void append_text(Column& to, std::string_view text) {
  const std::size_t size = to.text.size();
  to.text.resize(size + text.size());
  std::ranges::copy(text, reinterpret_cast<char*>(to.text.data()) + size);
}

void add_cell(Column& to, std::string_view text) {
  append_text(to, text);
  to.offsets.push_back(std::ssize(to.text));
}

// Adds the elements of an attribute's next cells, where not all of their name have it.
void add_sparse(Column& to, std::span<const std::int64_t> elements, std::int64_t shift) {
  if (to.elements.empty()) append(to.elements, to.owners(), std::int64_t{0});
  append(to.elements, elements, shift);
}

}  // namespace

std::span<const std::int64_t> Column::owners() const {
  if (named == nullptr || !elements.empty()) return elements;
  return std::span(named->elements).first(size());
}

Column& XmlTree::column_of(std::string_view key, const Column* named) {
  if (const auto found = by_key_.find(key); found != by_key_.end()) return *found->second;
  if (key.find('=') != std::string_view::npos) {
    if (++value_keys_ > 2 * kMaxXmlNames) {
      throw std::invalid_argument("there are over 10,000 distinct attributes");
    }
  } else if (std::ssize(columns_) - value_keys_ >= kMaxXmlNames || key.size() > 1000) {
    throw std::invalid_argument("it has over 10,000 distinct names, or one of over 1,000 bytes");
  }
  Column& column = columns_.emplace_back(Column{.key = std::string(key), .named = named});
  // Growing from nothing would be much of the work in a small file.
  constexpr std::size_t kRoom = 100;
  if (named == nullptr) column.elements.reserve(kRoom);
  column.offsets.reserve(kRoom);
  column.text.reserve(8 * kRoom);
  column.offsets.push_back(0);
  return *(by_key_[column.key] = &column);
}

// The column whose key is the parts end to end.
template <class... Parts>
Column& XmlTree::guessed(Column*& guess, const Column* named, Parts... parts) {
  const char* at = guess != nullptr ? guess->key.data() : nullptr;
  const auto comes_next = [&at](std::string_view part) {
    return std::ranges::all_of(part, [&at](char c) { return c == *at++; });
  };
  if (guess == nullptr || guess->key.size() != (parts.size() + ...) ||
      !(comes_next(parts) && ...)) {
    std::string key;
    (key.append(parts), ...);
    guess = &column_of(key, named);
  }
  return *guess;
}

// Returns whether the element is a <data> or an <attvalue> that says what it is a value of.
bool XmlTree::add_value(std::string_view holder, std::string_view tag,
                        std::span<const XmlAttribute> attributes) {
  const XmlAttribute* link = nullptr;
  const XmlAttribute* value = nullptr;
  if (tag == "data") {
    link = find(attributes, "key");
  } else if (tag == "attvalue") {
    value = find(attributes, "value");
    link = find(attributes, "for");
    // GEXF 1.0 says id.
    if (link == nullptr) link = find(attributes, "id");
    if (value == nullptr) return false;
  }
  if (link == nullptr) return false;
  last_ = &guessed(last_->next_element, nullptr, holder, "/"sv, tag, "="sv, link->value);
  last_->elements.push_back(std::ssize(parents_));
  add_cell(*last_, value != nullptr ? value->value : "");
  if (value == nullptr) taking_text_ = last_;
  // Its times are listed as any element's attributes are.
  if (value != nullptr && attributes.size() > 2) add_element(tag, attributes, false);
  return true;
}

void XmlTree::add_element(std::string_view tag, std::span<const XmlAttribute> attributes,
                          bool has_text) {
  const std::int64_t element = std::ssize(parents_);
  Column& named =
      last_ != nullptr ? guessed(last_->next_element, nullptr, tag) : column_of(tag, nullptr);
  Column* column = last_ = &named;
  named.elements.push_back(element);
  if (has_text) add_cell(*(taking_text_ = &named), "");
  for (const auto& [name, value] : attributes) {
    column = &guessed(column->next_attribute, &named, tag, " "sv, name);
    if (column->size() + 1 < std::ssize(named.elements)) add_sparse(*column, {&element, 1}, 0);
    add_cell(*column, value);
  }
}

void XmlTree::start(std::string_view name, std::span<const XmlAttribute> attributes) {
  if (open_.size() == kMaxXmlDepth) {
    throw std::invalid_argument("elements are nested over 200 deep");
  }
  taking_text_ = nullptr;
  const std::string_view tag = local_name(name);
  const Open parent = open_.empty() ? Open{-1, {}} : open_.back();
  Open own{std::ssize(parents_), {}};
  if (tag == "node" || tag == "edge") {
    own.holder = tag == "node" ? "node" : "edge";
    add_element(tag, attributes, false);
  } else if (tag == "attvalues" && !parent.holder.empty()) {
    own.holder = parent.holder;
  } else if (parent.holder.empty() || !add_value(parent.holder, tag, attributes)) {
    add_element(tag, attributes, tag != "attvalue");
  }
  open_.push_back(own);
  parents_.push_back(parent.element);
}

void XmlTree::add_text(std::string_view text) {
  if (!takes_text()) return;
  append_text(*taking_text_, text);
  taking_text_->offsets.back() += std::ssize(text);
}

void XmlTree::end() {
  taking_text_ = nullptr;
  open_.pop_back();
}

void XmlTree::adopt(const XmlTree& part, std::int64_t parts_left) {
  taking_text_ = nullptr;
  const std::int64_t shift = std::ssize(parents_);
  foresee(parents_, part.parents_, parts_left);
  parents_.resize(shift + part.parents_.size());
  std::ranges::transform(part.parents_, parents_.begin() + shift, [&](std::int64_t parent) {
    return parent < 0 ? open_.back().element : parent + shift;
  });
  // A name comes before its attributes.
  for (const Column& from : part.columns_) {
    Column& to = column_of(from.key, from.named != nullptr ? &column(from.named->key) : nullptr);
    foresee(to.elements, from.elements, parts_left);
    foresee(to.offsets, from.offsets, parts_left);
    foresee(to.text, from.text, parts_left);
    if (to.named == nullptr) {
      append(to.elements, from.owners(), shift);
    } else if (!from.elements.empty() ||
               to.size() + from.named->elements.size() < to.named->elements.size()) {
      add_sparse(to, from.owners(), shift);
    }
    append(to.offsets, Offsets(from.offsets).subspan(1), to.offsets.back());
    append_text(to, as_chars(from.text.data(), from.text.data() + from.text.size()));
  }
}

}  // namespace tiekit::io
