// Legal moves on boards above 8x8, with a position in each lane. The size is known only at run time.
//
// Runs along the columns are found by one sweep down the rows and one sweep up, so the work grows with n and not with
// n². The diagonals use the same sweeps. On a flat board, what a sweep carries is shifted by a column at each row. On a
// torus the board is skewed instead: rotating row r by r turns every diagonal into a column.
//
//   a b c d        a b c d
//   d a b c   ->   a b c d
//   c d a b        a b c d
//   b c d a        a b c d
#pragma once

#include "bitboard/rows/row_line.hpp"

namespace othorro::OTHORRO_ISA {

template <int Stride, Topology Geometry>
class RowRules {
  using Layout = RowLanes<Stride>;
  using Line = RowLine<Stride, Geometry>;
  using Lanes = typename Layout::Lanes;
  using Rows = typename Layout::Rows;

 public:
  /// The squares from which a run of `other` ends on a disc of `mover`, or closes a ring. They may be occupied, or
  /// outside the board.
  [[gnu::noinline]] static void captures(int size, const Rows& mover, const Rows& other, Rows& found) {
    const Line line(size);
    for (int row = 0; row < size; ++row) found[row] = line.captures(mover[row], other[row]);
    add_captures<0>(line, mover, other, found);
    add_captures<1>(line, mover, other, found);
    add_captures<-1>(line, mover, other, found);
  }

  /// `open(row)` gives the squares of a row that are not walls.
  template <class Open>
  OTHORRO_INLINE static void legal_moves(int size, const Rows& mover, const Rows& other, const Open& open,
                                         Rows& moves) {
    captures(size, mover, other, moves);
    for (int row = 0; row < size; ++row) moves[row] &= and_neither(open(row), mover[row], other[row]);
  }

  /// The squares next to those of `x`, and some of its own. Bits outside the board are unspecified.
  [[gnu::noinline]] static void neighbours(int size, const Rows& x, Rows& near) {
    const Line line(size);
    for (int row = 0; row < size; ++row) {
      const Lanes column = or3(row_at(size, x, row - 1), x[row], row_at(size, x, row + 1));
      near[row] = or3(line.step_down(column), column, line.step_up(column));
    }
  }

  /// The number of pairs of neighbouring squares in `x`.
  [[gnu::noinline]] static Lanes count_pairs(int size, const Rows& x) {
    const Line line(size);
    return Layout::count(size, [&](int row) { return x[row] & line.step_up(x[row]); }) +
           Layout::count(size, [&](int row) { return x[row] & row_at(size, x, row + 1); }) +
           Layout::count(size, [&](int row) { return x[row] & line.step_up(row_at(size, x, row + 1)); }) +
           Layout::count(size, [&](int row) { return x[row] & line.step_down(row_at(size, x, row + 1)); });
  }

 private:
  static constexpr bool wraps = Line::wraps;

  /// `row` may be one outside the board.
  OTHORRO_INLINE static Lanes row_at(int size, const Rows& x, int row) {
    if (row >= 0 && row < size) return x[row];
    return wraps ? x[row < 0 ? size - 1 : 0] : Lanes{};
  }

  /// The state that a sweep carries from one row to the next.
  struct Sweep {
    Lanes run{};     ///< The row before is in a run of opposing discs that starts next to the mover.
    Lanes anchor{};  ///< The row before is the mover's.

    /// Advances the sweep over one row. The line goes on `Slant` columns further along in the next row.
    template <int Slant>
    OTHORRO_INLINE void pass(Lanes mover, Lanes other) {
      run = step<Slant>(and_or(other, anchor, run));
      anchor = step<Slant>(mover);
    }
  };

  template <int Slant>
  OTHORRO_INLINE static Lanes step(Lanes x) {
    return wraps || Slant == 0 ? x : Slant > 0 ? x << 1 : x >> 1;
  }

  template <int Slant>
  OTHORRO_INLINE static Lanes skew(const Line& line, Lanes x, int row) {
    return !wraps || Slant == 0 ? x : Slant > 0 ? line.rotate_down(x, row) : line.rotate_up(x, row);
  }

  /// Adds the captures along the lines that go `Slant` columns to the right with each row down.
  template <int Slant>
  OTHORRO_INLINE static void add_captures(const Line& line, const Rows& plain_mover, const Rows& plain_other,
                                          Rows& found) {
    constexpr bool skewed = wraps && Slant != 0;
    Rows skewed_mover, skewed_other;
    const Rows& mover = skewed ? skewed_mover : plain_mover;
    const Rows& other = skewed ? skewed_other : plain_other;

    // A line of a torus has no end, so a first lap finds the runs that cross the seam, and the rings.
    Sweep down, up;
    Lanes one_gap_at_most{};
    if constexpr (wraps) {
      Lanes no_gap = one_gap_at_most = line.squares;
      for (int row = 0; row < line.size; ++row) {
        const Lanes own = skew<Slant>(line, plain_mover[row], row);
        const Lanes opposing = skew<Slant>(line, plain_other[row], row);
        if (skewed) skewed_mover[row] = own, skewed_other[row] = opposing;
        down.template pass<Slant>(own, opposing);
        up.run = or_and(up.run, no_gap, own);  // The first gap from the top is the mover's.
        one_gap_at_most = or_and(no_gap, opposing, one_gap_at_most);
        no_gap &= opposing;
      }
      up = {up.run & plain_other[0], plain_mover[0]};
    }

    Rows from_above;
    for (int row = 0; row < line.size; ++row) {
      from_above[row] = down.run;
      down.template pass<Slant>(mover[row], other[row]);
    }
    for (int row = line.size - 1; row >= 0; --row) {
      found[row] |= skew<-Slant>(line, or3(up.run, one_gap_at_most, from_above[row]), row);
      up.template pass<-Slant>(mover[row], other[row]);
    }
  }
};

}  // namespace othorro::OTHORRO_ISA
