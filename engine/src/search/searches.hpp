// Makes the depth-limited searches.
#pragma once

#include "base/core/searcher.hpp"
#include "search/evaluation/evaluator.hpp"

namespace othorro {

template <int Stride>
struct Searches {
  /// No search will go deeper than `deepest`.
  static std::unique_ptr<Searcher> make(Evaluator<Stride> evaluator, const Position& position,
                                        const SearchOptions& options, int deepest, std::size_t table_bytes);
  static std::uint64_t minimal_tree(const Evaluator<Stride>& evaluator, const Position& position, int depth,
                                    const StopCheck& stop);
};

}  // namespace othorro
