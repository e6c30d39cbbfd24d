// Perft on several threads, with or without a table.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/runtime/allowance.hpp"
#include "bitboard/kernels.hpp"
#include "search/perft/position_set.hpp"

namespace othorro {

template <int Stride>
struct Perft {
  /// The sum of each root's leaves times its weight.
  static std::uint64_t count(const Kernels<Stride>& kernels, std::span<const Weighted<Stride>> roots, int depth,
                             Allowance most, const PerftOptions& options);

  /// How many of the threads and table bytes in `most` count() would really use.
  static Allowance allowance(const Kernels<Stride>& kernels, std::span<const Weighted<Stride>> roots, int depth,
                             Allowance most);

  /// The children of all the items, or nothing if they are more than `most`. A finished game passes.
  static std::vector<Weighted<Stride>> split(const Kernels<Stride>& kernels, std::span<const Weighted<Stride>> items,
                                             std::size_t most);

  /// Visits the distinct positions `plies` ahead of `root`.
  static void frontier(const Kernels<Stride>& kernels, const Board<Stride>& root, int plies, std::size_t table_bytes,
                       const std::function<void(const Weighted<Stride>&)>& visit, const StopCheck& stop);
};

/// The statistics of a perft's last ply. It is a walk of its own, so plain perft pays nothing for it.
template <int Stride>
struct LastPly {
  /// `depth` is 1 or more.
  static PerftStatistics count(const Kernels<Stride>& kernels, const Board<Stride>& root, int depth, int threads,
                               std::size_t table_bytes, const PerftOptions& options);
};

}  // namespace othorro
