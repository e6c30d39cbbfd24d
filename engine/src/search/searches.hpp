// Makes the depth-limited searches.
#pragma once

#include "bitboard/kernels.hpp"
#include "core/searcher.hpp"

namespace othorro {

template <int Stride>
struct Searches {
  /// No search will go deeper than `deepest`.
  static std::unique_ptr<Searcher> make(std::unique_ptr<const Kernels<Stride>> kernels, const Position& position,
                                        const SearchOptions& options, int deepest, std::size_t table_bytes);
};

}  // namespace othorro
