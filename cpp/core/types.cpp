#include "core/types.hpp"

#include <sys/mman.h>

namespace tiekit {
namespace {

constexpr std::align_val_t kCacheLine{64};

}  // namespace

void* allocate_aligned(std::size_t bytes) {
  void* memory = ::operator new(bytes, kCacheLine);
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kPage = 4096;
  constexpr std::size_t kHugeFrom = std::size_t{4} << 20;
  if (bytes >= kHugeFrom) {
    const std::size_t skip = kPage - reinterpret_cast<std::uintptr_t>(memory) % kPage;
    madvise(static_cast<char*>(memory) + skip, bytes - skip, MADV_HUGEPAGE);
  }
#endif
  return memory;
}

void free_aligned(void* memory) noexcept { ::operator delete(memory, kCacheLine); }

}  // namespace tiekit
