#include "core/types.hpp"

#include <sys/mman.h>

// These do nothing without the address sanitizer.
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, bytes)
#define ASAN_UNPOISON_MEMORY_REGION(start, bytes)
#endif

namespace tiekit {
namespace {

constexpr std::size_t kCacheLine = 64;

}  // namespace

// Aligned by hand, with the shift kept in the byte before. glibc's aligned allocation cannot reuse
// a freed block of the same size, so each call would fault in fresh pages.
void* allocate_aligned(std::size_t bytes) {
  auto* block = static_cast<unsigned char*>(::operator new(bytes + kCacheLine));
  const std::size_t shift = kCacheLine - reinterpret_cast<std::uintptr_t>(block) % kCacheLine;
  unsigned char* memory = block + shift;
  memory[-1] = static_cast<unsigned char>(shift);
  ASAN_POISON_MEMORY_REGION(block, shift);
  ASAN_POISON_MEMORY_REGION(memory + bytes, kCacheLine - shift);
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kPage = 4096;
  constexpr std::size_t kHugeFrom = std::size_t{4} << 20;
  if (bytes >= kHugeFrom) {
    const std::size_t skip = kPage - reinterpret_cast<std::uintptr_t>(memory) % kPage;
    madvise(memory + skip, bytes - skip, MADV_HUGEPAGE);
  }
#endif
  return memory;
}

void free_aligned(void* memory) noexcept {
  auto* start = static_cast<unsigned char*>(memory);
  ASAN_UNPOISON_MEMORY_REGION(start - 1, 1);
  ::operator delete(start - start[-1]);
}

}  // namespace tiekit
