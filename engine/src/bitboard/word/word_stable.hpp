// Stable discs on a flat board of up to 8x8: those that no move can ever flip. A position is in each lane.
#pragma once

#include "bitboard/word/word_rules.hpp"

namespace othorro::OTHORRO_ISA {

/// A disc is safe along a line if the line is full, or if its neighbour on one side is the edge, a wall or a stable
/// disc of its own colour. It is stable if it is safe along all four. This finds most stable discs, and no other disc.
class StableDiscs {
 public:
  OTHORRO_INLINE static Words of(Words discs, Words empty, Words open) {
    const Words row = always_safe<0, 1>(empty, open);
    const Words column = always_safe<1, 0>(empty, open);
    const Words diagonal = always_safe<1, 1>(empty, open);
    const Words anti_diagonal = always_safe<1, -1>(empty, open);
    // A shift that wraps to another row lands on an edge, where the disc is safe along that line anyway.
    for (Words stable{};;) {
      const Words more = and3(discs, or3(row, stable << 1, stable >> 1), or3(column, stable << 8, stable >> 8)) &
                         or3(diagonal, stable << 9, stable >> 9) & or3(anti_diagonal, stable << 7, stable >> 7);
      if (!any(more ^ stable)) return stable;
      stable = more;
    }
  }

 private:
  /// The squares whose line is full, or that end it.
  template <int Down, int Right>
  OTHORRO_INLINE static Words always_safe(Words empty, Words open) {
    constexpr int step = 8 * Down + Right;
    Words seen = empty;  // The squares that have an empty one on their line, by a fill that doubles its reach.
#pragma GCC unroll 3
    for (int reach = 1; reach < 8; reach *= 2) {
      const Word left_columns = first_column * low_bits(8 - reach);
      const Word right_columns = left_columns << reach;
      const Word from_below = Right == 0 ? ~Word{0} : Right > 0 ? left_columns : right_columns;
      const Word from_above = Right == 0 ? ~Word{0} : Right > 0 ? right_columns : left_columns;
      seen |= (seen >> reach * step & from_below) | (seen << reach * step & from_above);
    }
    return ~(seen & and3(open << step, open >> step, broadcast(inner_squares(Down, Right))));
  }
};

}  // namespace othorro::OTHORRO_ISA
