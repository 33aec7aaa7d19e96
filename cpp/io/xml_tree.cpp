#include "io/xml_tree.hpp"

namespace tiekit::io {
namespace {

std::string_view local_name(const char* name) {
  const char* first = name;
  for (; *name != '\0'; ++name) first = *name == ':' ? name + 1 : first;
  return {first, static_cast<std::size_t>(name - first)};
}

}  // namespace

// Most of a document is markup, so a quarter of its size is usually room enough for the text.
XmlTree::XmlTree(std::size_t document_size) : text_(document_size / 4 + 1) {}

int XmlTree::key_of(std::string name) {
  const auto [found, is_new] = key_numbers_.try_emplace(name, keys_.size());
  if (is_new) {
    if (keys_.size() > kMaxXmlNames || name.size() > 1000) {
      throw std::invalid_argument("it has over 10,000 distinct names, or one of over 1,000 bytes");
    }
    keys_.push_back({{std::move(name)}});
  }
  return found->second;
}

void XmlTree::append(std::string_view text) {
  if (text_size_ + text.size() > text_.size()) text_.resize(2 * (text_size_ + text.size()));
  std::memcpy(text_.data() + text_size_, text.data(), text.size());
  text_size_ += std::ssize(text);
}

void XmlTree::close_text() {
  if (takes_text_) keys_[open_.back().key].values.ends[open_.back().value] = text_size_;
  takes_text_ = false;
}

void XmlTree::start(const char* name, const char** attributes) {
  if (open_.size() == kMaxXmlDepth)
    throw std::invalid_argument("elements are nested over 200 deep");
  close_text();
  const std::string_view tag = local_name(name);
  int key = keys_[last_key_].next_element;
  if (key == 0 || keys_[key].values.key != tag) key = key_of(std::string(tag));
  keys_[last_key_].next_element = key;
  last_key_ = key;
  const std::int64_t element = std::ssize(parents_);
  parents_.push_back(open_.empty() ? -1 : open_.back().element);
  const auto add_value = [&](int to, std::string_view value) {
    const Offset begin = text_size_;
    append(value);
    keys_[to].values.add(element, begin, text_size_);
  };
  for (int previous = key; *attributes != nullptr; attributes += 2) {
    const std::string_view attribute = attributes[0];
    int own = keys_[previous].next_attribute;
    if (own == 0 || std::string_view(keys_[own].values.key).substr(tag.size() + 1) != attribute) {
      own = key_of(std::string(tag).append(" ").append(attribute));
    }
    keys_[previous].next_attribute = own;
    previous = own;
    add_value(own, attributes[1]);
  }
  open_.push_back({element, key, keys_[key].values.ends.size()});
  add_value(key, "");
  takes_text_ = true;
}

void XmlTree::add_text(std::string_view text) {
  if (takes_text_) append(text);
}

void XmlTree::end() {
  close_text();
  open_.pop_back();
}

void XmlTree::adopt(const XmlTree& part) {
  close_text();
  const std::int64_t shift = std::ssize(parents_) - 1;
  for (const std::int64_t parent : std::span(part.parents_).subspan(1)) {
    parents_.push_back(parent == 0 ? open_.back().element : parent + shift);
  }
  for (const Key& key : std::span(part.keys_).subspan(1)) {
    const KeyedColumn& from = key.values;
    KeyedColumn& to = keys_[key_of(from.key)].values;
    for (std::size_t i = from.owners[0] == 0 ? 1 : 0; i < from.owners.size(); ++i) {
      to.add(from.owners[i] + shift, from.begins[i] + text_size_, from.ends[i] + text_size_);
    }
  }
  append(as_chars(part.text_.data(), part.text_.data() + part.text_size_));
}

XmlTree::Arrays XmlTree::finish() {
  text_.resize(text_size_);
  KeyedColumns columns;
  for (Key& key : std::span(keys_).subspan(1)) columns.push_back(std::move(key.values));
  return {std::move(columns), std::move(text_), std::move(parents_)};
}

}  // namespace tiekit::io
