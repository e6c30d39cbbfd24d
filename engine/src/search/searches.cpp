#include "search/searches.hpp"

#include "search/deepening.hpp"
#include "search/guided.hpp"
#include "search/minmax.hpp"

namespace othorro {

template <int Stride>
std::unique_ptr<Searcher> Searches<Stride>::make(std::unique_ptr<const Kernels<Stride>> kernels,
                                                 const Position& position, const SearchOptions& options, int deepest,
                                                 std::size_t table_bytes) {
  const Algorithm algorithm = options.algorithm.value_or(Algorithm::ordered);
  if (algorithm == Algorithm::ordered) {
    return std::make_unique<Deepening<Stride>>(std::move(kernels), position, options, deepest, table_bytes);
  }
  if (Guide::is_wanted(options)) return std::make_unique<GuidedSearch<Stride>>(std::move(kernels), position, options);
  if (algorithm == Algorithm::minmax && !options.evaluation && !options.learned) {
    return std::make_unique<Minmax<Stride>>(std::move(kernels), position, options);
  }
  return std::make_unique<AlphaBeta<Stride>>(std::move(kernels), position, options, algorithm == Algorithm::alpha_beta);
}

template struct Searches<8>;
template struct Searches<16>;
template struct Searches<32>;
template struct Searches<64>;

}  // namespace othorro
