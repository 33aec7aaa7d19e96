#include "io/xml_tree.hpp"

#include "core/parallel.hpp"

namespace tiekit::io {
namespace {

std::string_view local_name(const char* name) {
  const char* first = name;
  for (; *name != '\0'; ++name) first = *name == ':' ? name + 1 : first;
  return {first, static_cast<std::size_t>(name - first)};
}

}  // namespace

// Not inline: the bindings are built with too little optimisation to drop this loop of no-ops.
XmlTree::XmlTree(std::size_t document_size) : text_(document_size) {}

int XmlTree::key_of(std::string name) {
  const auto [found, is_new] = key_numbers_.try_emplace(name, keys_.size());
  if (is_new) {
    if (keys_.size() > kMaxXmlNames || name.size() > 1000) {
      throw std::invalid_argument("it has over 10,000 distinct names, or one of over 1,000 bytes");
    }
    keys_.push_back({std::move(name), {}});
  }
  return found->second;
}

void XmlTree::append(std::string_view text) {
  if (text_size_ + text.size() > text_.size()) text_.resize(2 * (text_size_ + text.size()));
  std::memcpy(text_.data() + text_size_, text.data(), text.size());
  text_size_ += std::ssize(text);
}

void XmlTree::close_text() {
  if (takes_text_) keys_[open_.back().key].values[open_.back().value + 2] = text_size_;
  takes_text_ = false;
}

void XmlTree::start(const char* name, const char** attributes) {
  if (open_.size() == kMaxXmlDepth)
    throw std::invalid_argument("elements are nested over 200 deep");
  close_text();
  const std::string_view tag = local_name(name);
  int key = keys_[last_key_].next_element;
  if (key == 0 || keys_[key].name != tag) key = key_of(std::string(tag));
  keys_[last_key_].next_element = key;
  last_key_ = key;
  const std::int64_t element = std::ssize(parents_);
  parents_.push_back(open_.empty() ? -1 : open_.back().element);
  const auto add_value = [&](int to, std::string_view value) {
    Buffer<std::int64_t>& values = keys_[to].values;
    values.push_back(element);
    values.push_back(text_size_);
    append(value);
    values.push_back(text_size_);
  };
  for (int previous = key; *attributes != nullptr; attributes += 2) {
    const std::string_view attribute = attributes[0];
    int own = keys_[previous].next_attribute;
    if (own == 0 || std::string_view(keys_[own].name).substr(tag.size() + 1) != attribute) {
      own = key_of(std::string(tag).append(" ").append(attribute));
    }
    keys_[previous].next_attribute = own;
    previous = own;
    add_value(own, attributes[1]);
  }
  open_.push_back({element, key, keys_[key].values.size()});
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
    Buffer<std::int64_t>& values = keys_[key_of(key.name)].values;
    const std::size_t first = key.values[0] == 0 ? 3 : 0;
    std::size_t out = values.size();
    values.resize(out + key.values.size() - first);
    for (std::size_t i = first; i < key.values.size(); i += 3) {
      values[out++] = key.values[i] + shift;
      values[out++] = key.values[i + 1] + text_size_;
      values[out++] = key.values[i + 2] + text_size_;
    }
  }
  append(as_chars(part.text_.data(), part.text_.data() + part.text_size_));
}

XmlTree::Arrays XmlTree::finish(Context& ctx) {
  text_.resize(text_size_);
  std::string names;
  Buffer<std::int64_t> counts;
  std::vector<std::size_t> starts{0};
  for (const Key& key : std::span(keys_).subspan(1)) {
    (names += key.name) += '\n';
    counts.push_back(std::ssize(key.values) / 3);
    starts.push_back(starts.back() + key.values.size());
  }
  Buffer<std::int64_t> values(starts.back());
  parallel_tasks(ctx, std::ssize(counts), [&](std::int64_t k, int /*worker*/) {
    // Field by field, so that Python gets each as one stretch of memory.
    const Buffer<std::int64_t> own = std::move(keys_[k + 1].values);
    for (std::int64_t i = 0; i < counts[k]; ++i) {
      for (int field = 0; field < 3; ++field)
        values[starts[k] + field * counts[k] + i] = own[3 * i + field];
    }
  });
  return {Buffer<Byte>(names.begin(), names.end()), std::move(counts), std::move(values),
          std::move(text_), std::move(parents_)};
}

}  // namespace tiekit::io
