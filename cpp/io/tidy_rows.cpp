#include "io/tidy_rows.hpp"

#include <algorithm>

namespace tiekit::io {
namespace {

class Tidier {
 public:
  Tidier(Bytes text, Offset start, Byte separator)
      : text_(text),
        at_(text.data() + start),
        end_(text.data() + text.size()),
        separator_(separator) {
    // Quoting a cell anew at most triples it. Pages that stay unused cost nothing.
    tidied.resize(3 * (end_ - at_) + 2);
    out_ = tidied.data();
  }

  bool done() const { return at_ == end_; }
  void finish() { tidied.resize(out_ - tidied.data()); }

  void copy_row(int width) {
    const Offset begin = at_ - text_.data();
    Byte* const row = out_;
    std::int64_t cells = 0;
    std::int64_t filled = 0;
    for (bool more = true; more; at_ += more) {
      Byte* const cell = out_;
      if (cells++ > 0) *out_++ = separator_;
      if (copy_cell()) filled = cells;
      if (cells > width) out_ = cell;
      more = at_ < end_ && *at_ == separator_;
    }
    at_ = past_line_end(at_, end_);
    if (filled == 0 || (cells == 1 && width > 1 && *row == '#')) {
      out_ = row;
      return;
    }
    if (cells < width || filled > width) {
      const std::int64_t found = cells < width ? cells : filled;
      refuse(text_, begin,
             "the row has " + std::to_string(found) + (found == 1 ? " cell" : " cells") +
                 ", but the table has " + std::to_string(width) +
                 (cells < width ? "; a cell is missing, or the file is cut off"
                                : "; put quotes around a cell that holds the separator"));
    }
    *out_++ = '\n';
    row_begins.push_back(begin);
  }

  Buffer<Byte> tidied;
  Buffer<Offset> row_begins;

 private:
  bool is_padding(Byte c) const { return is_blank(c) && c != separator_; }
  bool ends_cell(const Byte* at) const {
    return at == end_ || *at == separator_ || is_line_end(*at);
  }
  const Byte* past_padding(const Byte* at) const {
    while (at < end_ && is_padding(*at)) ++at;
    return at;
  }

  // Returns whether the cell holds anything.
  bool copy_cell() {
    const Byte* const first = at_ = past_padding(at_);
    if (at_ < end_ && *at_ == '"') return copy_quoted();
    Byte* const begin = out_;
    Byte* out = out_;
    const Byte* at = first;
    for (const Byte separator = separator_, *const end = end_;
         at < end && *at != separator && !is_line_end(*at);) {
      *out++ = *at++;
    }
    while (out > begin && is_padding(out[-1])) --out;
    at_ = at;
    out_ = out;
    return out > begin;
  }

  bool copy_quoted() {
    const Byte* const open = at_;
    const Byte* close = std::find(open + 1, end_, '"');
    while (end_ - close > 1 && close[1] == '"') close = std::find(close + 2, end_, '"');
    if (close < end_ && ends_cell(past_padding(close + 1))) {
      out_ = std::copy(open, close + 1, out_);
      at_ = past_padding(close + 1);
      return close > open + 1;
    }
    while (!ends_cell(at_)) ++at_;
    if (close >= at_) {
      refuse(text_, open - text_.data(), "a quote opens a cell and does not close it");
    }
    // The quotes are part of the text, as in: "Big" Jim.
    const Byte* last = at_;
    while (is_padding(last[-1])) --last;
    *out_++ = '"';
    for (const Byte* at = open; at < last; ++at) out_ = std::fill_n(out_, *at == '"' ? 2 : 1, *at);
    *out_++ = '"';
    return true;
  }

  Bytes text_;
  const Byte* at_;
  const Byte* end_;
  Byte separator_;
  Byte* out_;
};

}  // namespace

std::tuple<Buffer<Byte>, Buffer<Offset>> tidy_rows(Bytes text, Offset start, char separator,
                                                   int width, Context& ctx) {
  Tidier tidier(text, start, separator);
  while (!tidier.done()) {
    ctx.checkpoint();
    tidier.copy_row(width);
  }
  tidier.finish();
  return {std::move(tidier.tidied), std::move(tidier.row_begins)};
}

}  // namespace tiekit::io
