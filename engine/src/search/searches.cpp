#include "search/searches.hpp"

#include <cmath>

#include "search/minmax.hpp"
#include "search/ordered.hpp"

namespace othorro {

template <int Stride>
std::unique_ptr<Searcher> Searches<Stride>::make(std::unique_ptr<const Kernels<Stride>> kernels,
                                                 const Position& position, const SearchOptions& options, int deepest,
                                                 std::size_t table_bytes) {
  const Algorithm algorithm = options.algorithm.value_or(Algorithm::ordered);
  if (algorithm == Algorithm::ordered) {
    // With good ordering, each two plies multiply the tree by the number of moves, which grows with the size.
    const int plies = std::min(deepest, position.count(Cell::empty));
    const double entries = 4 * std::pow(2.0 * position.size(), plies / 2.0);
    return std::make_unique<OrderedSearch<Stride>>(std::move(kernels), position, options, entries, table_bytes);
  }
  if (algorithm == Algorithm::minmax && !options.evaluation) {
    return std::make_unique<Minmax<Stride>>(std::move(kernels), position, options);
  }
  return std::make_unique<AlphaBeta<Stride>>(std::move(kernels), position, options, algorithm == Algorithm::alpha_beta);
}

template struct Searches<8>;
template struct Searches<16>;
template struct Searches<32>;
template struct Searches<64>;

}  // namespace othorro
