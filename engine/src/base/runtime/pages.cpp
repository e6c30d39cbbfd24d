#include "base/runtime/pages.hpp"

#include <sys/mman.h>

#include <string>

#include "othorro/error.hpp"

namespace othorro {

void Unmap::operator()(void* pages) const { munmap(pages, bytes); }

void* map_pages(std::size_t bytes) {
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
