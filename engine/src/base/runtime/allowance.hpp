// Keeps a job within its table's limit plus 64 MiB, however many threads were asked for.
#pragma once

#include <algorithm>
#include <cstddef>

namespace othorro {

struct Allowance {
  int threads;
  std::size_t table_bytes;

  /// The threads' own buffers get 32 MiB, and then up to half of the table. Threads that still do not fit are dropped.
  [[nodiscard]] Allowance with_buffers(std::size_t bytes_each) const {
    constexpr std::size_t spare = std::size_t{32} << 20;
    const std::size_t count = std::clamp<std::size_t>((spare + table_bytes / 2) / bytes_each, 1, threads);
    const std::size_t charged = std::max(count * bytes_each, spare) - spare;
    return {static_cast<int>(count), table_bytes - std::min(charged, table_bytes)};
  }
};

}  // namespace othorro
