// Memory for tables, straight from the system.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace othorro {

struct Unmap {
  std::size_t bytes = 0;
  void operator()(void* pages) const;
};

template <class T>
using Pages = std::unique_ptr<T[], Unmap>;

/// Zeroed memory that is paid for when it is first touched, in huge pages where the system has them. Failure is an
/// Error.
void* map_pages(std::size_t bytes);

template <class T>
Pages<T> make_pages(std::size_t count) {
  return Pages<T>(static_cast<T*>(map_pages(count * sizeof(T))), Unmap{count * sizeof(T)});
}

/// Maps a hash evenly onto 0..count-1, by its high bits.
inline std::size_t scale_hash(std::uint64_t hash, std::size_t count) {
  __extension__ using Wide = unsigned __int128;
  return static_cast<std::size_t>(Wide{hash} * count >> 64);
}

}  // namespace othorro
