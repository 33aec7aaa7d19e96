// A hash table that numbers texts in order of first appearance.
#pragma once

#include "core/parallel.hpp"
#include "io/text.hpp"

namespace tiekit::io {

class TextIndex {
 public:
  using Words = std::vector<std::string_view>;

  TextIndex();

  // gather(task, words) appends a task's words, and returns where their numbers are to go.
  // Block by block, all threads look words up in a table that stands still, and one thread then
  // adds those that were new, in order. Most are repeats, so most of the work is threaded.
  template <class Gather>
  void number(std::int64_t tasks, Gather gather, Context& ctx) {
    const std::int64_t largest_block = std::int64_t{8} * ctx.threads();
    std::vector<std::vector<Miss>> misses(std::min(largest_block, tasks));
    PerWorker<Words> scratch(ctx);
    std::int64_t task_words = 0;
    // While many words are new, looking them up first would only double the work.
    bool many_new = true;
    for (std::int64_t first = 0, count = 0; first < tasks; first += count) {
      count = std::min(std::clamp<std::int64_t>(first / 2, 1, largest_block), tasks - first);
      parallel_tasks(ctx, count, [&](std::int64_t task, int worker) {
        Words& words = scratch.get(worker);
        words.clear();
        NodeId* nodes = gather(first + task, words);
        if (!many_new) return look_up(words, nodes, misses[task]);
        misses[task].reserve(words.size());
        for (const std::string_view word : words) misses[task].push_back({word, nodes++});
      });
      if (first == 0) {
        task_words = std::ssize(misses[0]);
        make_room(task_words / 2);
      }
      const std::int64_t before = size();
      for (std::vector<Miss>& own : misses) add(own);
      many_new = 4 * (size() - before) > count * task_words;
      // Growing step by step is dear, so the first task foretells the rest.
      if (first == 0 && many_new) make_room(std::min(size() * (tasks - 1) / 2, kMostForeseen));
    }
  }

  // The distinct texts end to end, and their offsets.
  Buffer<Byte> bytes;
  Buffer<Offset> offsets{0};

 private:
  static constexpr std::int64_t kMostForeseen = 1 << 16;

  // A short text is its own key, so finding it touches one cache line. A long one has a hash.
  struct Slot {
    std::uint64_t head;
    std::uint32_t tail;  // The length in the lowest byte.
    NodeId node;
  };

  // A text that was not found, and where its number is to go.
  struct Miss {
    std::string_view word;
    NodeId* node;
  };

  void look_up(const Words& words, NodeId* nodes, std::vector<Miss>& misses) const;
  // Numbers the misses, and clears the list.
  void add(std::vector<Miss>& misses);
  std::int64_t size() const { return std::ssize(offsets) - 1; }
  std::string_view text_of(NodeId node) const;
  Slot key_of(std::string_view word) const;
  std::size_t home(const Slot& key) const;
  void make_room(std::int64_t more);
  template <class WordOf, class Visit>
  void find_batch(std::size_t count, WordOf word_of, Visit visit) const;

  std::uint64_t seed_;
  Buffer<Slot> table_;
};

}  // namespace tiekit::io
