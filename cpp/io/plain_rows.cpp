// Each task counts its lines, and then parses them straight into their place in the result.
#include "io/plain_rows.hpp"

#include <numeric>

#include "core/parallel.hpp"
#include "core/relaxed.hpp"

namespace tiekit::io {
namespace {

// Reads up to eight digits with no branch on how many there are.
inline int leading_digits(const Byte* at, std::uint64_t& value) {
  std::uint64_t word = eight_bytes(at) ^ (kOnes * '0');
  const int count = std::countr_zero(((word + kOnes * 0x76) | word) & (kOnes * 0x80)) / 8;
  if (count == 0) return 0;
  word <<= 64 - 8 * count;
  word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FF;
  word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF;
  value = (word * 10000 + (word >> 32)) & 0xFFFFFFFF;
  return count;
}

class RowReader {
 public:
  RowReader(const Byte* at, const Byte* end, char separator)
      : at_(at), end_(end), separator_(separator) {}

  // Moves to the next row, if there is one.
  bool find_row() {
    for (; at_ < end_; ++at_) {
      if (is_digit(*at_)) return true;
      if (separator_ == ' ' && (*at_ == '#' || *at_ == '%')) {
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

  bool read_number(double& value, Byte& is_real) {
    const Byte* const first = at_;
    while (at_ < end_ && *at_ > ' ' && *at_ != separator_) ++at_;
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
  for (; reader.find_row(); ++rows, ids += 2) {
    if (rows == room) return -1;
    if (!reader.read_id(ids[0]) || !reader.pass_separator() || !reader.read_id(ids[1])) return -1;
    for (Byte& flag : is_real) {
      if (!reader.pass_separator() || !reader.read_number(*values++, flag)) return -1;
    }
    if (!reader.pass_row_end()) return -1;
  }
  return rows;
}

}  // namespace

template <class Id>
std::tuple<bool, Buffer<Id>, Buffer<double>, Buffer<Byte>> plain_rows(Bytes text, Offset start,
                                                                      char separator, int extra,
                                                                      Context& ctx) {
  const std::vector<Offset> bounds = line_chunks(text, start);
  const std::int64_t chunks = std::ssize(bounds) - 1;
  std::vector<std::int64_t> first(chunks + 1, 0);
  parallel_tasks(ctx, chunks, [&](std::int64_t c, int /*worker*/) {
    const Bytes chunk = text.subspan(bounds[c], bounds[c + 1] - bounds[c]);
    // A row takes two bytes a number, so empty lines cannot claim much memory.
    first[c + 1] = std::min(count_line_ends(chunk) + !is_line_end(chunk.back()),
                            std::ssize(chunk) / (2 * (std::int64_t{extra} + 2)) + 1);
  });
  std::partial_sum(first.begin(), first.end(), first.begin());
  Buffer<Id> ids(2 * first.back());
  Buffer<double> values(extra * first.back());
  Buffer<Byte> is_real(extra, 0);
  std::vector<std::int64_t> found(chunks);
  std::atomic<bool> plain{true};
  parallel_tasks(ctx, chunks, [&](std::int64_t c, int /*worker*/) {
    if (!plain) return;
    const RowReader reader(text.data() + bounds[c], text.data() + bounds[c + 1], separator);
    found[c] = read_rows(reader, first[c + 1] - first[c], ids.data() + 2 * first[c],
                         values.data() + extra * first[c], is_real);
    if (found[c] < 0) plain = false;
  });
  if (!plain) return {};
  std::int64_t rows = 0;
  for (std::int64_t c = 0; c < chunks; rows += found[c++]) {
    if (rows == first[c]) continue;
    std::copy_n(ids.begin() + 2 * first[c], 2 * found[c], ids.begin() + 2 * rows);
    std::copy_n(values.begin() + extra * first[c], extra * found[c], values.begin() + extra * rows);
  }
  ids.resize(2 * rows);
  values.resize(extra * rows);
  return {true, std::move(ids), std::move(values), std::move(is_real)};
}

template std::tuple<bool, Buffer<std::int32_t>, Buffer<double>, Buffer<Byte>> plain_rows(Bytes,
                                                                                         Offset,
                                                                                         char, int,
                                                                                         Context&);
template std::tuple<bool, Buffer<std::int64_t>, Buffer<double>, Buffer<Byte>> plain_rows(Bytes,
                                                                                         Offset,
                                                                                         char, int,
                                                                                         Context&);

}  // namespace tiekit::io
