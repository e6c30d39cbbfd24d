// The root of a selective search: its moves, the best first, and what the last search found each to be worth.
#pragma once

#include "search/selective/selective_search.hpp"

namespace othorro {

template <int Stride>
class SelectiveRoot {
 public:
  using Search = SelectiveSearch<Stride>;

  struct RootMove {
    int square;  ///< Or pass_index.
    typename Search::Node after;
    Word symmetry_key;      ///< The same for moves that are alike by symmetry.
    int value;              ///< An upper bound, for a move that is not among the lines that were asked for.
    bool is_exact = false;  ///< It leads to a forced wipe-out, of either side.
  };

  /// The moves start in the order of their forecasts, after the table's. The game must not be over.
  SelectiveRoot(Search& search, const Board<Stride>& board);

  /// Finds the values of the best `lines` moves. If it is interrupted, the first of moves() is still the best so far.
  void search(int depth, int lines = 1);

  [[nodiscard]] const std::vector<RootMove>& moves() const { return moves_; }

  /// The move, and then the table's best moves for as long as it has any.
  [[nodiscard]] std::vector<Move> line_of(const RootMove& move, int depth) const;

  /// Iterative deepening goes on from `depth` to this, on its way to `last`. The batches make the last plies of a game
  /// cheap, so it skips those. It skips fewer where forecasts come in vectors, and are nearly as cheap.
  [[nodiscard]] int next_depth(int depth, int last) const {
    const bool skips_all = search_.model().is_one_at_a_time() || empties_ <= Search::batched_empties + 1;
    const int skipped = skips_all ? Search::batched_empties + 1 : Search::batched_empties / 2;
    return depth < empties_ && empties_ <= last && empties_ - depth <= skipped ? empties_ : depth + 1;
  }

 private:
  bool leads_to_wipe_out(RootMove& move, int depth);
  int value_against(const RootMove& move, int depth, int rival);
  int value_near(const RootMove& move, int depth, int guess);

  Search& search_;
  const Kernels<Stride>& kernels_;
  int empties_;
  std::vector<RootMove> moves_;
};

}  // namespace othorro
