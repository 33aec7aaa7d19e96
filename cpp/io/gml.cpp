#include "io/gml.hpp"

#include <algorithm>

namespace tiekit::io {
namespace {

bool is_letter(Byte c) { return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_'; }

bool is_key(std::string_view word) {
  const auto allowed = [](Byte c) { return is_letter(c) || is_digit(c) || c == '-' || c == '.'; };
  return !word.empty() && is_letter(word[0]) && std::ranges::all_of(word, allowed);
}

bool names(std::string_view key, std::string_view lower) {
  return std::ranges::equal(key, lower, [](char a, char b) { return (a | 0x20) == b; });
}

class Parser {
 public:
  Parser(Bytes text, std::int64_t wanted)
      : text_(text), at_(text.data()), end_(text.data() + text.size()), wanted_(wanted) {}

  void run(Context& ctx) {
    for (pass_space(); at_ < end_; pass_space()) {
      ctx.checkpoint();
      if (*at_ == ']') {
        close_list();
        continue;
      }
      const Offset begin = offset();
      const std::string_view key = word();
      if (!is_key(key)) refuse(text_, begin, "expected a key, such as graph, node, edge or id");
      pass_space();
      if (at_ == end_ || *at_ == ']') refuse(text_, begin, "a key has no value");
      if (*at_ == '[') {
        open_list(key, begin);
      } else {
        read_value(key);
      }
    }
    if (!open_.empty()) {
      refuse(text_, open_.back().begin, "a [ is never closed; the file may be cut off");
    }
  }

  std::int64_t graphs = 0;
  KeyedCells cells;
  Buffer<Offset> node_begins;
  Buffer<Offset> edge_begins;

 private:
  struct List {
    Offset begin;
    std::string outer_path;
  };

  Offset offset() const { return at_ - text_.data(); }

  void pass_space() {
    while (at_ < end_ && (*at_ <= ' ' || *at_ == '#'))
      at_ = *at_ == '#' ? line_end(at_, end_) : at_ + 1;
  }

  std::string_view word() {
    const Byte* const first = at_;
    while (at_ < end_ && *at_ > ' ' && *at_ != '[' && *at_ != ']' && *at_ != '"') ++at_;
    return as_chars(first, at_);
  }

  void check_length(std::string_view key) const {
    if (path_.size() + key.size() > kMaxGmlKeyBytes) {
      refuse(text_, offset(), "a key, with those around it, is longer than 1,000 bytes");
    }
  }

  void open_list(std::string_view key, Offset begin) {
    ++at_;
    if (open_.size() == kMaxGmlDepth) refuse(text_, begin, "lists are nested more than 100 deep");
    open_.push_back({begin, path_});
    if (open_.size() == 1) {
      if (names(key, "graph") && graphs++ == wanted_) path_.assign(1, 'g');
    } else if (path_ == "g" && names(key, "node")) {
      path_[0] = 'n';
      node_begins.push_back(begin);
    } else if (path_ == "g" && names(key, "edge")) {
      path_[0] = 'e';
      edge_begins.push_back(begin);
    } else if (!path_.empty()) {
      if (path_[0] == 'n' && names(key, "node"))
        refuse(text_, begin, "a node begins inside a node");
      if (path_[0] == 'e' && names(key, "edge"))
        refuse(text_, begin, "an edge begins inside an edge");
      check_length(key);
      (path_ += key) += '.';
    }
  }

  void close_list() {
    if (open_.empty()) refuse(text_, offset(), "a ] closes nothing");
    ++at_;
    path_ = std::move(open_.back().outer_path);
    open_.pop_back();
  }

  void read_value(std::string_view key) {
    const bool quoted = *at_ == '"';
    const Offset begin = offset() + quoted;
    if (quoted) {
      at_ = std::find(at_ + 1, end_, '"');
      if (at_ == end_) refuse(text_, begin, "a quote is never closed; the file may be cut off");
    } else {
      word();
    }
    const Offset end = offset();
    at_ += quoted;
    if (path_.empty()) return;
    const std::int64_t owner = std::ssize(path_[0] == 'n' ? node_begins : edge_begins) - 1;
    check_length(key);
    cells.add(path_, key, owner, begin, end);
    if (cells.num_keys() > kMaxGmlKeys) {
      refuse(text_, offset(), "there are over 10,000 distinct keys");
    }
  }

  Bytes text_;
  const Byte* at_;
  const Byte* end_;
  std::int64_t wanted_;
  std::vector<List> open_;
  // The owner and the keys of the open lists; empty outside the wanted graph.
  std::string path_;
};

}  // namespace

std::tuple<std::int64_t, KeyedColumns, Buffer<Offset>, Buffer<Offset>> parse_gml(
    Bytes text, std::int64_t wanted, Context& ctx) {
  Parser parser(text, wanted);
  parser.run(ctx);
  return {parser.graphs, parser.cells.finish(), std::move(parser.node_begins),
          std::move(parser.edge_begins)};
}

}  // namespace tiekit::io
