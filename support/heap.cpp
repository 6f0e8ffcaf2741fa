#include "support/heap.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>
#include <memory>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace yarnsim {

// glibc's own switch for this can be set only in the environment. So the heap is stretched once, by a block that is
// never touched, and all of that range is marked.
void prefer_large_pages() {
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
  constexpr int range = 256 << 20;
  constexpr int most_mapped_blocks = 65536;  // The default.
  constexpr int smallest_mapped_block = 4 << 20;
  for (const auto kind : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; ::getrlimit(kind, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY) {
      return;  // The range would count against the limit, and might leave no room for a thread's stack.
    }
  }
  // NOLINTBEGIN(concurrency-mt-unsafe): there is one thread.
  if (::mallopt(M_TRIM_THRESHOLD, 2 * range) == 0) {
    return;  // Another allocator has taken glibc's place.
  }
  ::mallopt(M_MMAP_THRESHOLD, smallest_mapped_block);
  ::mallopt(M_MMAP_MAX, 0);
  const std::unique_ptr<void, void (*)(void*)> block(std::malloc(range), std::free);
  ::mallopt(M_MMAP_MAX, most_mapped_blocks);
  // NOLINTEND(concurrency-mt-unsafe)
  void* start = block.get();
  std::size_t length = range;
  if (block && std::align(static_cast<std::size_t>(::getpagesize()), 1, start, length) != nullptr) {
    ::madvise(start, length, MADV_HUGEPAGE);
  }
#endif
}

}  // namespace yarnsim
