#include "runtime/pages.hpp"

#include <sys/mman.h>

#include <cstring>
#include <new>
#include <string>

#include "othorro/error.hpp"

namespace othorro {

namespace {

constexpr std::align_val_t cache_line{64};

}  // namespace

void Unmap::operator()(void* pages) const {
  if (from_heap) return ::operator delete(pages, cache_line);
  munmap(pages, bytes);
}

void* map_pages(std::size_t bytes) {
  if (bytes <= most_heap_bytes) return std::memset(::operator new(bytes, cache_line), 0, bytes);
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) {
    throw Error("cannot allocate " + std::to_string((bytes >> 20) + 1) +
                " MiB for the table: not enough memory; ask for a smaller hash size");
  }
#ifdef MADV_HUGEPAGE
  madvise(pages, bytes, MADV_HUGEPAGE);
#endif
  return pages;
}

}  // namespace othorro
