// Makes the depth-limited searches.
#pragma once

#include "board/kernels.hpp"
#include "core/searcher.hpp"

namespace othorro {

template <int Stride>
struct Searches {
  /// The table of the ordered search is sized for about `expected_nodes`, within `table_bytes`.
  static std::unique_ptr<Searcher> make(std::unique_ptr<const Kernels<Stride>> kernels, const Position& position,
                                        const SearchOptions& options, double expected_nodes, std::size_t table_bytes);
};

}  // namespace othorro
