#include "search/searches.hpp"

#include "search/bitboard_tree.hpp"
#include "search/deepening.hpp"
#include "search/minmax.hpp"
#include "search/textbook_search.hpp"

namespace othorro {

template <int Stride>
std::unique_ptr<Searcher> Searches<Stride>::make(Evaluator<Stride> evaluator, const Position& position,
                                                 const SearchOptions& options, int deepest, std::size_t table_bytes) {
  if (needs_textbook_search(options)) {
    return std::make_unique<TextbookSearch<BitboardTree<Stride>>>(options, evaluator, position, options.stop);
  }
  const Algorithm algorithm = options.algorithm.value_or(Algorithm::ordered);
  // At depth 1 no search prunes, and minmax makes one batch of all the leaves.
  const bool takes_whole_plies = algorithm == Algorithm::minmax || deepest == 1;
  if (takes_whole_plies && evaluator.traits().batch_size > 1) {
    return std::make_unique<Minmax<Stride>>(std::move(evaluator), position, options);
  }
  if (algorithm == Algorithm::ordered) {
    return std::make_unique<Deepening<Stride>>(evaluator, position, options, deepest, table_bytes);
  }
  return std::make_unique<AlphaBeta<Stride>>(std::move(evaluator), position, options,
                                             algorithm == Algorithm::alpha_beta);
}

template struct Searches<8>;
template struct Searches<16>;
template struct Searches<32>;
template struct Searches<64>;

}  // namespace othorro
