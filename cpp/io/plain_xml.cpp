#include "io/plain_xml.hpp"

#include <array>
#include <utility>

namespace tiekit::io {
namespace {

enum Kind : Byte {
  kSpace = 1,
  kNameStart = 2,
  kName = 4,
  kValue = 8,
  kText = 16,
  kUnusedText = 32
};

constexpr std::array<Byte, 256> kKinds = [] {
  std::array<Byte, 256> kinds{};
  for (int c = 0; c < 256; ++c) {
    const bool space = c == ' ' || c == '\t' || c == '\n' || c == '\r';
    const bool letter = ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c == ':';
    // 0xEF begins U+FFFE and U+FFFF, and ">" ends "]]>", which XML forbids.
    const bool plain = c >= ' ' && c != '<' && c != '&' && c != 0xEF;
    const bool text = (plain && c != '>') || space;
    const bool name = letter || (c >= '0' && c <= '9') || c == '-' || c == '.';
    kinds[c] = static_cast<Byte>(space * kSpace + letter * kNameStart + name * kName +
                                 (plain && c != '"') * kValue + (text && c != '\r') * kText +
                                 text * kUnusedText);
  }
  return kinds;
}();

class Scanner {
 public:
  Scanner(std::string_view text, XmlTree& tree)
      : first_(text.data()), at_(first_), end_(first_ + text.size()), tree_(tree) {}

  std::optional<std::size_t> run(Context& ctx) {
    while (true) {
      if (tree_.takes_text()) {
        tree_.add_text(take(kText));
      } else {
        take(kUnusedText);
      }
      const bool closes = end_ - at_ > 1 && at_[1] == '/';
      if (open_.empty()) {
        if (at_ == end_ || (closes && *at_ == '<')) return at_ - first_;
        ctx.checkpoint();
      }
      if (!pass('<') || !(closes ? end_tag() : start_tag())) return std::nullopt;
    }
  }

 private:
  static constexpr std::size_t kMostAttributes = 16;

  bool is_at(Kind kind) const { return at_ < end_ && (kKinds[Byte(*at_)] & kind) != 0; }

  std::string_view take(Kind kind) {
    // A local, which the compiler can keep in a register.
    const char* to = at_;
    while (to < end_ && (kKinds[Byte(*to)] & kind) != 0) ++to;
    return {std::exchange(at_, to), to};
  }

  bool pass(char c) {
    if (at_ == end_ || *at_ != c) return false;
    ++at_;
    return true;
  }

  bool start_tag() {
    if (!is_at(kNameStart)) return false;
    const std::string_view tag = take(kName);
    std::size_t count = 0;
    while (!take(kSpace).empty() && is_at(kNameStart)) {
      const std::string_view name = take(kName);
      const auto same_name = [name](const XmlAttribute& other) { return other.name == name; };
      if (count == kMostAttributes || !pass('=') || !pass('"') ||
          std::ranges::any_of(std::span(attributes_).first(count), same_name)) {
        return false;
      }
      attributes_[count++] = {name, take(kValue)};
      if (!pass('"')) return false;
    }
    const bool is_empty = pass('/');
    if (!pass('>')) return false;
    tree_.start(tag, std::span(attributes_).first(count));
    if (is_empty) {
      tree_.end();
    } else {
      open_.push_back(tag);
    }
    return true;
  }

  bool end_tag() {
    if (!pass('/') || !std::string_view(at_, end_).starts_with(open_.back())) return false;
    at_ += open_.back().size();
    if (!pass('>')) return false;
    open_.pop_back();
    tree_.end();
    return true;
  }

  const char* first_;
  const char* at_;
  const char* end_;
  XmlTree& tree_;
  std::vector<std::string_view> open_;
  std::array<XmlAttribute, kMostAttributes> attributes_;
};

}  // namespace

std::optional<std::size_t> read_plain_xml(std::string_view text, XmlTree& tree, Context& ctx) {
  return Scanner(text, tree).run(ctx);
}

}  // namespace tiekit::io
