// Each task counts its lines, and then parses them straight into their place in the result.
#include "io/plain_rows.hpp"

#include <array>
#include <cmath>
#include <numeric>

#include "core/number_ids.hpp"
#include "core/parallel.hpp"
#include "core/relaxed.hpp"
#include "io/text_index.hpp"

namespace tiekit::io {
namespace {

class RowReader {
 public:
  RowReader(const Byte* at, const Byte* end, char separator)
      : at_(at), end_(end), separator_(separator) {}

  // Moves to the next row, if there is one.
  bool find_row(bool has_comments) {
    for (; at_ < end_; ++at_) {
      if (is_digit(*at_)) return true;
      if (has_comments && separator_ == ' ' && (*at_ == '#' || *at_ == '%')) {
        at_ = line_end(at_, end_) - 1;
      } else if (!is_padding(*at_) && !is_line_end(*at_)) {
        return true;
      }
    }
    return false;
  }

  template <class Id>
  bool read_id(Id& id) {
    constexpr int kMostDigits = 19;
    const Byte* const first = at_;
    std::uint64_t value = 0;
    if (end_ - at_ >= 8) at_ += leading_digits(at_, value);
    for (; at_ < end_ && is_digit(*at_); ++at_) value = value * 10 + (*at_ - '0');
    id = static_cast<Id>(value);
    const auto length = at_ - first;
    return length > 0 && length <= kMostDigits && !((*first == '0') & (length > 1)) &&
           value <= static_cast<std::uint64_t>(std::numeric_limits<Id>::max());
  }

  // Between blanks a word; between other separators also several. Not a quote or a comment.
  bool read_id(std::string_view& id) {
    const Byte* const first = at_;
    const Byte* last = at_ = first_low_or(at_, end_, separator_);
    while (at_ < end_ && *at_ == ' ' && separator_ != ' ') {
      const Byte* const word = at_ + 1;
      at_ = first_low_or(word, end_, separator_);
      if (at_ > word) last = at_;
    }
    id = as_chars(first, last);
    return last > first && *first != '"' && *first != '#' && *first != '%';
  }

  bool read_number(double& value, Byte& is_real) {
    const Byte* const first = at_;
    at_ = first_low_or(at_, end_, separator_);
    const Spelling spelling = parse_number(as_chars(first, at_), value);
    if (spelling != Spelling::kReal) return spelling == Spelling::kInteger;
    if (load_relaxed(is_real) == 0) store_relaxed<Byte>(is_real, 1);
    return true;
  }

  bool pass_separator() {
    const Byte* const first = at_;
    pass_padding();
    if (separator_ == ' ') return at_ > first;
    if (at_ == end_ || *at_ != separator_) return false;
    ++at_;
    pass_padding();
    return true;
  }

  bool pass_row_end() {
    pass_padding();
    if (at_ == end_) return true;
    return is_line_end(*at_++);
  }

 private:
  bool is_padding(Byte c) const { return c == ' ' || (c == '\t' && separator_ != '\t'); }
  void pass_padding() {
    while (at_ < end_ && is_padding(*at_)) ++at_;
  }

  const Byte* at_;
  const Byte* end_;
  Byte separator_;
};

// Returns the number of rows, or -1 at one that is not plain.
template <class Id>
std::int64_t read_rows(RowReader reader, std::int64_t room, Id* ids, double* values,
                       std::span<Byte> is_real) {
  std::int64_t rows = 0;
  for (; reader.find_row(std::is_integral_v<Id>); ++rows, ids += 2) {
    if (rows == room) return -1;
    if (!reader.read_id(ids[0]) || !reader.pass_separator() || !reader.read_id(ids[1])) return -1;
    for (Byte& flag : is_real) {
      if (!reader.pass_separator() || !reader.read_number(*values++, flag)) return -1;
    }
    if (!reader.pass_row_end()) return -1;
  }
  return rows;
}

// The numbers of a table, and the room that each task has in them.
template <class Id>
class Table {
 public:
  Table(Bytes text, Offset start, char separator, int extra, Context& ctx)
      : text_(text),
        separator_(separator),
        extra_(extra),
        bounds_(line_chunks(text, start)),
        first_(bounds_.size(), 0),
        found_(tasks()),
        is_real_(extra, 0) {
    parallel_tasks(ctx, tasks(), [&](std::int64_t c, int /*worker*/) {
      const Bytes chunk = text.subspan(bounds_[c], bounds_[c + 1] - bounds_[c]);
      // A row takes two bytes a cell, so empty lines cannot claim much memory.
      first_[c + 1] = std::min<std::int64_t>(count_line_ends(chunk) + !is_line_end(chunk.back()),
                                             std::ssize(chunk) / (2 * (extra_ + 2)) + 1);
    });
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    ids_.resize(2 * first_.back());
    values_.resize(extra_ * first_.back());
  }

  std::int64_t tasks() const { return std::ssize(bounds_) - 1; }
  std::int64_t room(std::int64_t task) const { return first_[task + 1] - first_[task]; }
  Id* ids(std::int64_t task) { return ids_.data() + 2 * first_[task]; }

  // Returns the number of the task's rows; 0 once any row was not plain.
  template <class Cell>
  std::int64_t read(std::int64_t task, Cell* ends) {
    if (!plain_) return 0;
    const RowReader reader(text_.data() + bounds_[task], text_.data() + bounds_[task + 1],
                           separator_);
    found_[task] =
        read_rows(reader, room(task), ends, values_.data() + extra_ * first_[task], is_real_);
    if (found_[task] < 0) plain_ = false;
    return std::max<std::int64_t>(found_[task], 0);
  }

  // Closes the gaps that empty lines and comments left.
  PlainRows<Id> finish() {
    if (!plain_) return {};
    std::int64_t rows = 0;
    for (std::int64_t c = 0; c < tasks(); rows += found_[c++]) {
      if (rows == first_[c]) continue;
      std::copy_n(ids(c), 2 * found_[c], ids_.begin() + 2 * rows);
      std::copy_n(values_.begin() + extra_ * first_[c], extra_ * found_[c],
                  values_.begin() + extra_ * rows);
    }
    ids_.resize(2 * rows);
    values_.resize(extra_ * rows);
    return {true, std::move(ids_), std::move(values_), std::move(is_real_)};
  }

 private:
  Bytes text_;
  char separator_;
  std::int64_t extra_;
  std::vector<Offset> bounds_;
  std::vector<std::int64_t> first_;
  std::vector<std::int64_t> found_;
  Buffer<Id> ids_;
  Buffer<double> values_;
  Buffer<Byte> is_real_;
  std::atomic<bool> plain_{true};
};

// Most files that are not plain show it in their first row, which saves counting their lines.
template <class Cell>
bool starts_plain(Bytes text, Offset start, char separator, int extra) {
  const Byte* const first = text.data() + start;
  const RowReader reader(first, line_end(first, text.data() + text.size()), separator);
  std::array<Cell, 2> ends{};
  std::vector<double> values(extra);
  std::vector<Byte> is_real(extra);
  return read_rows(reader, 1, ends.data(), values.data(), is_real) >= 0;
}

}  // namespace

template <class Id>
PlainRows<Id> plain_rows(Bytes text, Offset start, char separator, int extra, Context& ctx) {
  if (!starts_plain<Id>(text, start, separator, extra)) return {};
  Table<Id> table(text, start, separator, extra, ctx);
  parallel_tasks(ctx, table.tasks(),
                 [&](std::int64_t task, int /*worker*/) { table.read(task, table.ids(task)); });
  return table.finish();
}

std::tuple<Buffer<std::int64_t>, Buffer<NodeId>, Buffer<double>> plain_pairs(
    Bytes text, Offset start, char separator, int extra, Context& ctx) {
  auto [plain, ids, values, is_real] = plain_rows<std::int32_t>(text, start, separator, extra, ctx);
  auto [distinct, positions] = number_ids<std::int32_t>(ids, ctx);
  return {Buffer<std::int64_t>(distinct.begin(), distinct.end()), std::move(positions),
          std::move(values)};
}

std::tuple<Buffer<NodeId>, Buffer<double>> plain_entries(Bytes text, Offset start,
                                                         std::int64_t sources, std::int64_t targets,
                                                         bool valued, Context& ctx) {
  auto [plain, ids, values, is_real] = plain_rows<NodeId>(text, start, ' ', valued, ctx);
  NodeId lowest = 0;
  std::array<NodeId, 2> highest{};
  for (std::size_t i = 0; i < ids.size(); i += 2) {
    for (std::size_t k = 0; k < 2; ++k) {
      highest[k] = std::max(highest[k], ids[i + k]);
      lowest = std::min(lowest, --ids[i + k]);
    }
  }
  if (lowest < 0 || highest[0] > sources || highest[1] > targets) return {};
  if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) return {};
  return {std::move(ids), std::move(values)};
}

std::tuple<PlainRows<NodeId>, Buffer<Byte>, Buffer<Offset>> plain_text_rows(
    Bytes text, Offset start, char separator, int extra, Context& ctx) {
  if (!starts_plain<std::string_view>(text, start, separator, extra)) return {};
  Table<NodeId> table(text, start, separator, extra, ctx);
  const auto gather = [&](std::int64_t task, TextIndex::Words& words) {
    words.resize(2 * table.room(task));
    words.resize(2 * table.read(task, words.data()));
    return table.ids(task);
  };
  TextIndex index;
  index.number(table.tasks(), gather, ctx);
  return {table.finish(), std::move(index.bytes), std::move(index.offsets)};
}

template PlainRows<std::int32_t> plain_rows(Bytes, Offset, char, int, Context&);
template PlainRows<std::int64_t> plain_rows(Bytes, Offset, char, int, Context&);

}  // namespace tiekit::io
