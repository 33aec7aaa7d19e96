#include "io/spelling.hpp"

#include <charconv>
#include <cmath>
#include <numeric>

#include "core/parallel.hpp"

namespace tiekit::io {
namespace {

constexpr std::size_t kLongestNumber = 32;

char* put_real(char* out, double value) {
  const double size = std::abs(value);
  // The range in which Python too writes no exponent.
  const bool is_plain = size == 0 || (size >= 1e-4 && size < 1e16);
  const auto format = is_plain ? std::chars_format::fixed : std::chars_format::scientific;
  char* const end = std::to_chars(out, out + kLongestNumber, value, format).ptr;
  if (std::find(out, end, '.') != end) return end;
  char* const exponent = std::find(out, end, 'e');
  std::copy_backward(exponent, end, end + 2);
  exponent[0] = '.';
  exponent[1] = '0';
  return end + 2;
}

template <class Number, class Put>
Spelled spell(std::span<const Number> values, const std::string& before, const std::string& after,
              Put put, Context& ctx) {
  // Pages that stay unused cost nothing.
  Buffer<Byte> text(values.size() * (before.size() + kLongestNumber + after.size()));
  Buffer<Offset> offsets(values.size() + 1);
  char* const first = reinterpret_cast<char*>(text.data());
  char* out = first;
  offsets[0] = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i % kGrain == 0) ctx.checkpoint();
    if (std::isfinite(static_cast<double>(values[i]))) {
      out = std::ranges::copy(after, put(std::ranges::copy(before, out).out, values[i])).out;
    }
    offsets[i + 1] = out - first;
  }
  text.resize(out - first);
  return {std::move(text), std::move(offsets)};
}

}  // namespace

Spelled spell_integers(std::span<const std::int64_t> values, const std::string& before,
                       const std::string& after, Context& ctx) {
  const auto put = [](char* out, std::int64_t value) {
    return std::to_chars(out, out + kLongestNumber, value).ptr;
  };
  return spell(values, before, after, put, ctx);
}

Spelled spell_reals(std::span<const double> values, const std::string& before,
                    const std::string& after, Context& ctx) {
  return spell(values, before, after, put_real, ctx);
}

Buffer<Byte> join_cells(std::span<const RowCells> columns, std::int64_t rows, Context& ctx) {
  constexpr std::int64_t kTask = 1 << 12;
  const auto for_cells = [&](std::int64_t task, auto visit) {
    for (std::int64_t row = task * kTask; row < std::min(rows, (task + 1) * kTask); ++row) {
      for (const RowCells& column : columns) visit(column[row]);
    }
  };
  const std::int64_t tasks = ceil_div(rows, kTask);
  std::vector<std::size_t> starts(tasks + 1, 0);
  parallel_tasks(ctx, tasks, [&](std::int64_t task, int /*worker*/) {
    std::size_t size = 0;
    for_cells(task, [&](std::string_view cell) { size += cell.size(); });
    starts[task + 1] = size;
  });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  Buffer<Byte> text(starts.back());
  parallel_tasks(ctx, tasks, [&](std::int64_t task, int /*worker*/) {
    char* out = reinterpret_cast<char*>(text.data()) + starts[task];
    for_cells(task, [&](std::string_view cell) { out = std::ranges::copy(cell, out).out; });
  });
  return text;
}

}  // namespace tiekit::io
