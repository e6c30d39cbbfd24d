// How good a square looks before any move is played, on a flat board of up to 8x8 with a position in each lane.
//
//   tier 0   a corner; or a lone empty square, where nobody can answer: the one case of parity that pays
//   tier 1   the rest
//   tier 2   next to an empty corner, which the move may give away
#pragma once

#include "bitboard/word/word_rules.hpp"

namespace othorro::OTHORRO_ISA {

/// The open squares that lie between two others, in their row and in their column.
OTHORRO_INLINE Words within_row(Words open) { return and3(open << 1, open >> 1, broadcast(inner_squares(0, 1))); }
OTHORRO_INLINE Words within_column(Words open) { return open << 8 & open >> 8; }

/// Walls make corners too.
OTHORRO_INLINE Words corners_of(Words open) { return and_neither(open, within_row(open), within_column(open)); }

class SquareTiers {
 public:
  OTHORRO_INLINE SquareTiers(Words empty, Words open)
      : below_best_(Rules::neighbours(empty) & ~corners_of(open)),
        worst_(below_best_ & Rules::neighbours(empty & corners_of(open))) {}

  [[nodiscard]] OTHORRO_INLINE Words of(Words square) const {
    return (below_best_ >> square & 1) + (worst_ >> square & 1);
  }

  /// Those of `moves` that are in the worst tier that has any.
  [[nodiscard]] OTHORRO_INLINE Words worst_of(Words moves) const {
    moves &= below_best_ | where_zero(moves & below_best_, moves);
    return moves & (worst_ | where_zero(moves & worst_, moves));
  }

 private:
  using Rules = WordRules<8, Topology::flat>;

  Words below_best_;
  Words worst_;
};

}  // namespace othorro::OTHORRO_ISA
