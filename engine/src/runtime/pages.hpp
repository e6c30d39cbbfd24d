// Memory for tables, straight from the system.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace othorro {

/// Up to this size, the heap has memory that was touched before, and clearing it is quicker than a first touch.
inline constexpr std::size_t most_heap_bytes = std::size_t{256} << 10;

struct Unmap {
  std::size_t bytes = 0;
  bool from_heap = false;
  void operator()(void* pages) const;
};

template <class T>
using Pages = std::unique_ptr<T[], Unmap>;

/// Zeroed memory. A large block is paid for when it is first touched, in huge pages where the system has them. Failure
/// is an Error.
void* map_pages(std::size_t bytes);

template <class T>
Pages<T> make_pages(std::size_t count) {
  const std::size_t bytes = count * sizeof(T);
  return Pages<T>(static_cast<T*>(map_pages(bytes)), Unmap{bytes, bytes <= most_heap_bytes});
}

/// Maps a hash evenly onto 0..count-1, by its high bits.
inline std::size_t scale_hash(std::uint64_t hash, std::size_t count) {
  __extension__ using Wide = unsigned __int128;
  return static_cast<std::size_t>(Wide{hash} * count >> 64);
}

}  // namespace othorro
