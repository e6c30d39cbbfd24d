// The root of a selective search: its moves, the best first, and what the last search found each to be worth.
#pragma once

#include "bitboard/turns.hpp"
#include "search/selective/selective_search.hpp"

namespace othorro {

class SelectiveRoot {
 public:
  struct RootMove {
    int square;  ///< Or pass_index.
    SelectiveSearch::Node after;
    Board<8> canonical;     ///< The same for moves that are alike by symmetry.
    int value;              ///< An upper bound, for a move that is not among the lines that were asked for.
    bool is_exact = false;  ///< It leads to a forced wipe-out, of either side.
  };

  /// The table's move starts first, and the others follow in the order of their forecasts. The game must not be over.
  SelectiveRoot(SelectiveSearch& search, const SelectiveSearch::Node& node);

  /// Finds the values of the best `lines` moves. If it is interrupted, the first of moves() is still the best so far.
  void search(int depth, int lines = 1);

  [[nodiscard]] const std::vector<RootMove>& moves() const { return moves_; }

  /// The move, and then the table's best moves for as long as it has any.
  [[nodiscard]] std::vector<Move> line_of(const RootMove& move, int depth) const;

 private:
  bool leads_to_wipe_out(RootMove& move, int depth);
  int value_against(const RootMove& move, int depth, int rival);
  int value_near(const RootMove& move, int depth, int guess);

  SelectiveSearch& search_;
  std::vector<RootMove> moves_;
};

/// The depth that iterative deepening searches after `depth`, on its way to `last`. It jumps to the end of the game
/// once that is near, since the batched endgame makes the last plies cheap.
int next_depth(int empties, int depth, int last);

}  // namespace othorro
