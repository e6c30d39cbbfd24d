#include "search/searches.hpp"

#include "search/minmax.hpp"
#include "search/ordered.hpp"

namespace othorro {

template <int Stride>
std::unique_ptr<Searcher> Searches<Stride>::make(std::unique_ptr<const Kernels<Stride>> kernels,
                                                 const Position& position, const SearchOptions& options,
                                                 double expected_nodes, std::size_t table_bytes) {
  const Algorithm algorithm = options.algorithm.value_or(Algorithm::ordered);
  if (algorithm == Algorithm::ordered) {
    const auto entries = static_cast<std::size_t>(std::clamp(expected_nodes / 16, 128.0, 1e12));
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
