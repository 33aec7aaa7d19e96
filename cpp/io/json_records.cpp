#include "io/json_records.hpp"

#include <array>

namespace tiekit::io {
namespace {

constexpr bool is_space(Byte c) { return is_blank(c) || is_line_end(c); }
constexpr bool opens(Byte c) { return c == '[' || c == '{'; }
constexpr bool closes(Byte c) { return c == ']' || c == '}'; }

constexpr std::array<bool, 256> kEndsWord = [] {
  std::array<bool, 256> ends{};
  for (const Byte c : std::string_view("\",[]{} \t\r\n")) ends[c] = true;
  return ends;
}();

// Each step returns whether the text was as it expects.
class Splitter {
 public:
  explicit Splitter(Bytes text) : text_(text) {}

  bool read_document(Context& ctx) {
    const auto read_member = [&](Offset name_begin, Offset name_end) {
      const Offset begin = at_;
      std::int64_t count = 0;
      if (!read_records(count, ctx)) {
        count = -1;
        at_ = begin;
        if (!pass_value()) return false;
      }
      members.insert(members.end(), {name_begin, name_end, begin, at_, count});
      return true;
    };
    if (!read_object(read_member)) return false;
    pass_space();
    return !has_more();
  }

  Buffer<std::int64_t> members;
  KeyedCells cells;

 private:
  bool has_more() const { return at_ < std::ssize(text_); }

  template <class Test>
  void move_to(Test test) {
    Offset at = at_;
    while (at < std::ssize(text_) && !test(text_[at])) ++at;
    at_ = at;
  }

  void pass_space() {
    move_to([](Byte c) { return !is_space(c); });
  }

  bool pass(Byte mark) {
    pass_space();
    const bool found = has_more() && text_[at_] == mark;
    at_ += found;
    return found;
  }

  bool pass_string() {
    if (!pass('"')) return false;
    const auto is_special = [](Byte c) { return c == '"' || c == '\\' || c < ' '; };
    for (move_to(is_special); has_more() && text_[at_] == '\\'; move_to(is_special)) {
      // No escape holds a control character, so one is left to end the search.
      at_ += at_ + 1 < std::ssize(text_) && text_[at_ + 1] >= ' ' ? 2 : 1;
    }
    return has_more() && text_[at_++] == '"';
  }

  bool pass_value() {
    const Offset begin = at_;
    for (std::int64_t depth = 0;;) {
      move_to([](Byte c) { return kEndsWord[c]; });
      if (!has_more()) return false;
      const Byte c = text_[at_];
      if (depth == 0 && (c == ',' || closes(c) || is_space(c))) return at_ > begin;
      if (c != '"') {
        depth += int{opens(c)} - int{closes(c)};
        ++at_;
      } else if (!pass_string()) {
        return false;
      }
    }
  }

  template <class ReadItem>
  bool read_items(Byte open, Byte close, ReadItem read_item) {
    if (!pass(open)) return false;
    if (pass(close)) return true;
    while (read_item()) {
      if (!pass(',')) return pass(close);
    }
    return false;
  }

  // read_value(name's beginning, name's end) is called at the first byte of each value.
  template <class ReadValue>
  bool read_object(ReadValue read_value) {
    return read_items('{', '}', [&] {
      pass_space();
      const Offset begin = at_;
      if (!pass_string()) return false;
      const Offset end = at_;
      if (!pass(':')) return false;
      pass_space();
      return read_value(begin, end);
    });
  }

  bool read_records(std::int64_t& count, Context& ctx) {
    const std::string prefix = std::to_string(members.size() / 5) + ' ';
    const auto read_cell = [&](Offset name_begin, Offset name_end) {
      const Offset begin = at_;
      if (!pass_value()) return false;
      const std::string_view name = as_chars(&text_[name_begin], &text_[name_end]);
      cells.add(prefix, name, count - 1, begin, at_);
      return true;
    };
    return read_items('[', ']', [&] {
      if (count++ % 1024 == 0) ctx.checkpoint();
      return read_object(read_cell);
    });
  }

  Bytes text_;
  Offset at_ = 0;
};

}  // namespace

std::tuple<Buffer<std::int64_t>, KeyedColumns> split_json(Bytes text, Context& ctx) {
  Splitter splitter(text);
  if (!splitter.read_document(ctx)) return {};
  return {std::move(splitter.members), splitter.cells.finish()};
}

}  // namespace tiekit::io
