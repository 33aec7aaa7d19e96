#include "io/words.hpp"

#include <array>
#include <numeric>

#include "core/parallel.hpp"

namespace tiekit::io {
namespace {

class Splitter {
 public:
  explicit Splitter(Byte also) : also_(also) {
    for (const int c : {int{' '}, int{'\t'}, int{'\n'}, int{'\r'}, int{also}}) breaks_[c] = true;
  }

  template <class OnLine, class OnWord>
  void scan(const Byte* at, const Byte* end, OnLine on_line, OnWord on_word) const {
    for (; at < end; at = past_line_end(at, end)) {
      on_line();
      // One failed search settles the line, which keeps a line of stray quotes linear.
      bool may_close = true;
      while (at < end && !is_line_end(*at)) {
        const Byte* const first = at++;
        if (breaks_[*first]) continue;
        if (*first == '"' && may_close) {
          if (const Byte* const close = closing_quote(at, end)) {
            on_word(at, close);
            at = close + 1;
            continue;
          }
          may_close = false;
        }
        at = word_end(at, end);
        on_word(first, at);
      }
    }
  }

  std::int64_t count_words(Bytes text) const {
    const Byte* const end = text.data() + text.size();
    std::int64_t count = 0;
    if (as_chars(text.data(), end).find('"') != std::string_view::npos) {
      scan(text.data(), end, [] {}, [&](const Byte*, const Byte*) { ++count; });
      return count;
    }
    const auto is_break = [also = also_](Byte c) -> Byte {
      return (c == ' ') | (c == '\t') | (c == '\n') | (c == '\r') | (c == also);
    };
    return !breaks_[text[0]] +
           count_pairs(text, [&](Byte c, Byte next) { return is_break(c) & (is_break(next) ^ 1); });
  }

 private:
  const Byte* word_end(const Byte* at, const Byte* end) const {
    at = first_low_or(at, end, also_);
    while (at < end && !breaks_[*at]) ++at;
    return at;
  }

  const Byte* closing_quote(const Byte* at, const Byte* end) const {
    for (; at < end && !is_line_end(*at); ++at) {
      if (*at == '"' && (at + 1 == end || breaks_[at[1]])) return at;
    }
    return nullptr;
  }

  Byte also_;
  std::array<bool, 256> breaks_{};
};

}  // namespace

Words split_words(Bytes text, Offset start, char also, Context& ctx) {
  const Splitter splitter(also);
  const std::vector<Offset> bounds = line_chunks(text, start);
  const Byte* const base = text.data();
  std::vector<std::int64_t> lines_before(bounds.size(), 0);
  std::vector<std::int64_t> words_before(bounds.size(), 0);
  parallel_tasks(ctx, std::ssize(bounds) - 1, [&](std::int64_t c, int /*worker*/) {
    const Bytes chunk = text.subspan(bounds[c], bounds[c + 1] - bounds[c]);
    lines_before[c + 1] = count_line_ends(chunk) + !is_line_end(chunk.back());
    words_before[c + 1] = splitter.count_words(chunk);
  });
  std::partial_sum(lines_before.begin(), lines_before.end(), lines_before.begin());
  std::partial_sum(words_before.begin(), words_before.end(), words_before.begin());
  Buffer<Offset> begins(words_before.back());
  Buffer<Offset> ends(words_before.back());
  Buffer<std::int64_t> first_word(lines_before.back());
  Buffer<std::int64_t> counts(lines_before.back());
  parallel_tasks(ctx, std::ssize(bounds) - 1, [&](std::int64_t c, int /*worker*/) {
    std::int64_t line = lines_before[c];
    std::int64_t word = words_before[c];
    splitter.scan(
        base + bounds[c], base + bounds[c + 1], [&] { first_word[line++] = word; },
        [&](const Byte* begin, const Byte* end) {
          begins[word] = begin - base;
          ends[word++] = end - base;
        });
    for (; line-- > lines_before[c]; word = first_word[line])
      counts[line] = word - first_word[line];
  });
  return {std::move(begins), std::move(ends), std::move(first_word), std::move(counts)};
}

std::tuple<Buffer<double>, Buffer<Byte>, int> parse_numbers(Bytes text, Offsets begins,
                                                            Offsets ends, Context& ctx) {
  const Cells cells{text, begins, ends};
  Buffer<double> values(cells.size());
  Buffer<Byte> spellings(cells.size());
  parallel_for(ctx, cells.size(), [&](std::int64_t i) {
    // Most cells are short integers, whose lengths a loop would keep mispredicting.
    std::uint64_t integer = 0;
    const Byte* const first = text.data() + begins[i];
    const bool may_be_short = begins[i] + 8 <= std::ssize(text) && *first != '0';
    const int digits = may_be_short ? leading_digits(first, integer) : 0;
    if (digits > 0 && digits == ends[i] - begins[i]) {
      values[i] = static_cast<double>(integer);
      spellings[i] = static_cast<Byte>(Spelling::kInteger);
    } else {
      spellings[i] = static_cast<Byte>(parse_number(cells[i], values[i]));
    }
  });
  int found = 0;
  for (const Byte spelling : spellings) found |= 1 << spelling;
  return {std::move(values), std::move(spellings), found};
}

}  // namespace tiekit::io
