#include "io/counted_ids.hpp"

#include <atomic>

#include "core/parallel.hpp"

namespace tiekit::io {
namespace {

// The number after the prefix, if it is written as printing would write it; or -1.
std::int64_t number_in(std::string_view id, bool has_prefix) {
  if (has_prefix && !id.starts_with('n')) return -1;
  id.remove_prefix(has_prefix ? 1 : 0);
  if (id.empty() || id.size() > 10 || (id[0] == '0' && id.size() > 1)) return -1;
  std::int64_t number = 0;
  for (const char c : id) {
    if (!is_digit(c)) return -1;
    number = number * 10 + (c - '0');
  }
  return number;
}

}  // namespace

std::tuple<std::string_view, Buffer<NodePair>> link_counted(Cells ids, Cells sources, Cells targets,
                                                            Context& ctx) {
  if (ids.size() == 0 || ids.size() > kMaxNodes) return {};
  const bool has_prefix = ids[0].starts_with('n');
  const std::int64_t first = number_in(ids[0], has_prefix);
  if (first != 0 && first != 1) return {};
  for (std::int64_t i = 0; i < ids.size(); ++i) {
    if (i % kGrain == 0) ctx.checkpoint();
    if (number_in(ids[i], has_prefix) != first + i) return {};
  }
  std::atomic<bool> all_known{true};
  const auto position = [&](std::string_view id) {
    const std::int64_t at = number_in(id, has_prefix) - first;
    if (at < 0 || at >= ids.size()) all_known = false;
    return static_cast<NodeId>(at);
  };
  Buffer<NodePair> ends(sources.size());
  parallel_for(ctx, sources.size(),
               [&](std::int64_t i) { ends[i] = {position(sources[i]), position(targets[i])}; });
  if (!all_known) return {};
  return {ids[0], std::move(ends)};
}

}  // namespace tiekit::io
