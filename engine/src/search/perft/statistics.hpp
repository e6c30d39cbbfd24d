// The statistics of a perft's last ply, on the bitboards. It is a walk of its own, so plain perft pays nothing for it.
#pragma once

#include "bitboard/kernels.hpp"
#include "othorro/perft.hpp"

namespace othorro {

template <int Stride>
struct LastPly {
  /// `depth` is 1 or more.
  static PerftStatistics count(const Kernels<Stride>& kernels, const Board<Stride>& root, int depth, int threads,
                               std::size_t table_bytes, const PerftOptions& options);
};

}  // namespace othorro
