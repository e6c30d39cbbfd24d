#include "search/searches.hpp"

#include "search/bitboard_tree.hpp"
#include "search/deepening.hpp"
#include "search/minimal_tree.hpp"
#include "search/minmax.hpp"
#include "search/textbook_search.hpp"

namespace othorro {
namespace {

/// Whether a whole tree is searched sooner, one node at a time, than minmax's buffers and slices are set up.
template <int Stride>
bool is_small_tree(const Kernels<Stride>& kernels, const Position& position, int depth) {
  constexpr int most_leaves = 6000;
  constexpr int least_moves = 5;  // A side with fewer soon has more.
  const int moves = std::max(kernels.legal_moves(to_board<Stride>(position)).count(), least_moves);
  int leaves = 1;
  for (int ply = 0; ply < depth && leaves <= most_leaves; ++ply) leaves *= moves;
  return leaves <= most_leaves;
}

}  // namespace

template <int Stride>
std::unique_ptr<Searcher> Searches<Stride>::make(Evaluator<Stride> evaluator, const Position& position,
                                                 const SearchOptions& options, int deepest, std::size_t table_bytes) {
  if (needs_textbook_search(options)) {
    return std::make_unique<TextbookSearch<BitboardTree<Stride>>>(options, position, evaluator, options.stop);
  }
  const Algorithm algorithm = options.algorithm.value_or(Algorithm::ordered);
  if (algorithm == Algorithm::ordered && deepest > 1) {
    return std::make_unique<Deepening<Stride>>(evaluator, position, options, deepest, table_bytes);
  }
  // At depth 1 no search prunes. A caller's evaluation is slow to call, so it always gets whole plies if it can take
  // them.
  const bool prunes = algorithm != Algorithm::minmax && deepest > 1;
  const auto& traits = evaluator.traits();
  const bool takes_whole_plies = traits.may_be_slow ? traits.batch_size > 1 || (options.threads > 1 && deepest > 1)
                                                    : options.always_slice || deepest == 1 ||
                                                          !is_small_tree(evaluator.kernels(), position, deepest);
  if (!prunes && takes_whole_plies) return std::make_unique<Minmax<Stride>>(std::move(evaluator), position, options);
  return std::make_unique<AlphaBeta<Stride>>(std::move(evaluator), position, options, prunes);
}

template <int Stride>
std::uint64_t Searches<Stride>::minimal_tree(const Evaluator<Stride>& evaluator, const Position& position, int depth,
                                             const StopCheck& stop) {
  return MinimalTree<Stride>(evaluator, position, stop).of_value(to_board<Stride>(position), depth, 0);
}

template struct Searches<8>;
template struct Searches<16>;
template struct Searches<32>;
template struct Searches<64>;

}  // namespace othorro
