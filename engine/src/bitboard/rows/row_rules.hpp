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

#include "bitboard/features/seam_finder.hpp"
#include "bitboard/rows/row_line.hpp"

namespace othorro::OTHORRO_ISA {

template <int Stride, Topology Geometry>
class RowRules {
  using Layout = RowLanes<Stride>;
  using Line = RowLine<Stride, Geometry>;
  using Lanes = typename Layout::Lanes;
  using Rows = typename Layout::Rows;

 public:
  /// The squares from which a run of `other` ends on a disc of `mover`, or closes a ring. Only the bits of
  /// empty squares mean anything.
  [[gnu::noinline]] static void captures(int size, const Rows& mover, const Rows& other, Rows& found) {
    find_captures<1>(size, mover, other, [&](int row, const Pair& squares) { found[row] = squares[0]; });
  }

  /// `open(row)` gives the squares of a row that are not walls.
  template <class Open>
  OTHORRO_INLINE static void legal_moves(int size, const Rows& mover, const Rows& other, const Open& open,
                                         Rows& moves) {
    captures(size, mover, other, moves);
    for (int row = 0; row < size; ++row) moves[row] &= and_neither(open(row), mover[row], other[row]);
  }

  /// The same, and the `threats`, which are the moves that the other side would have. The two share half their work.
  template <class Open>
  [[gnu::noinline]] static void legal_moves(int size, const Rows& mover, const Rows& other, const Open& open,
                                            Rows& moves, Rows& threats) {
    find_captures<2>(size, mover, other, [&](int row, const Pair& squares) {
      const Lanes empty = and_neither(open(row), mover[row], other[row]);
      moves[row] = squares[0] & empty;
      threats[row] = squares[1] & empty;
    });
  }

  /// The discs of `other` that lie in a run from an empty square. A sweep marks such a run from its second disc on.
  [[gnu::noinline]] static void exposed(int size, const Rows& empty, const Rows& other, Rows& found) {
    const Line line(size);
    neighbours(size, empty, found);
    find_captures<1, /*AlongRows=*/false>(size, empty, other, [&](int row, const Pair& swept) {
      const Lanes along_row = line.runs_up(empty[row], other[row]) | line.runs_down(empty[row], other[row]);
      found[row] = other[row] & or3(found[row], swept[0], along_row);
    });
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

  /// Some squares of one row, for the mover and for the other side.
  using Pair = std::array<Lanes, 2>;

  /// What the sweeps keep for each row, along one kind of line.
  struct Trail {
    std::array<Pair, Stride> discs;       ///< Skewed, where the board is.
    std::array<Pair, Stride> from_above;  ///< The squares that an anchored run comes down to.
  };

  /// Follows the lines that go `Slant` columns to the right with each row down, for the mover or for both `Sides`.
  template <int Slant, int Sides>
  class Sweep {
   public:
    OTHORRO_INLINE Sweep(const Line& line, const Rows& mover, const Rows& other, Trail& trail)
        : line_(line),
          mover_(mover),
          other_(other),
          trail_(trail),
          seam_(mover[0], skew<Slant>(mover[line.size - 1], line.size - 1)) {}

    /// A line of a torus has no end, so a first lap finds whether the run at the seam is anchored.
    OTHORRO_INLINE void look_round(int row) {
      const Pair discs{skew<Slant>(mover_[row], row), skew<Slant>(other_[row], row)};
      if (is_skewed) trail_.discs[row] = discs;
      seam_.pass(discs[0], discs[1]);
    }

    /// Starts a sweep, as if it had come across the seam from that row.
    OTHORRO_INLINE void start_after(int row) {
      for (int side = 0; side < Sides; ++side) {
        runs_[side] = wraps ? seam_.is_anchored() & discs_of(1 - side, row) : Lanes{};
        anchors_[side] = wraps ? discs_of(side, row) : Lanes{};
      }
    }

    OTHORRO_INLINE void go_down(int row) {
      for (int side = 0; side < Sides; ++side) trail_.from_above[row][side] = runs_[side];
      pass<Slant>(row);
    }

    /// Adds the captures in that row to `found`.
    OTHORRO_INLINE void go_up(int row, Pair& found) {
      for (int side = 0; side < Sides; ++side)
        found[side] |= skew<-Slant>(runs_[side] | trail_.from_above[row][side], row);
      pass<-Slant>(row);
    }

   private:
    static constexpr bool is_skewed = wraps && Slant != 0;

    [[nodiscard]] OTHORRO_INLINE Lanes discs_of(int side, int row) const {
      return is_skewed ? trail_.discs[row][side] : side == 0 ? mover_[row] : other_[row];
    }

    template <int By>
    [[nodiscard]] OTHORRO_INLINE Lanes skew(Lanes x, int row) const {
      return !is_skewed ? x : By > 0 ? line_.rotate_down(x, row) : line_.rotate_up(x, row);
    }

    template <int By>
    OTHORRO_INLINE static Lanes step(Lanes x) {
      return wraps || By == 0 ? x : By > 0 ? x << 1 : x >> 1;
    }

    /// The line goes on `By` columns further along in the next row.
    template <int By>
    OTHORRO_INLINE void pass(int row) {
      for (int side = 0; side < Sides; ++side) {
        runs_[side] = step<By>(and_or(discs_of(1 - side, row), anchors_[side], runs_[side]));
        anchors_[side] = step<By>(discs_of(side, row));
      }
    }

    const Line& line_;
    const Rows& mover_;
    const Rows& other_;
    Trail& trail_;
    SeamFinder<Lanes> seam_;
    Pair runs_;     ///< The row before is in a run of opposing discs that starts next to a disc of this side.
    Pair anchors_;  ///< The row before is this side's.
  };

  /// Calls write(row, captures) for each row. Each step of a sweep waits for the one before, so the three go together.
  template <int Sides, bool AlongRows = true, class Write>
  OTHORRO_INLINE static void find_captures(int size, const Rows& mover, const Rows& other, const Write& write) {
    const Line line(size);
    std::array<Trail, 3> trails;
    Sweep<0, Sides> columns(line, mover, other, trails[0]);
    Sweep<1, Sides> diagonals(line, mover, other, trails[1]);
    Sweep<-1, Sides> anti_diagonals(line, mover, other, trails[2]);
    for (int row = 0; wraps && row < size; ++row)
      columns.look_round(row), diagonals.look_round(row), anti_diagonals.look_round(row);

    columns.start_after(size - 1), diagonals.start_after(size - 1), anti_diagonals.start_after(size - 1);
    for (int row = 0; row < size; ++row) columns.go_down(row), diagonals.go_down(row), anti_diagonals.go_down(row);

    columns.start_after(0), diagonals.start_after(0), anti_diagonals.start_after(0);
    for (int row = size - 1; row >= 0; --row) {
      Pair found = AlongRows ? line.captures(mover[row], other[row]) : Pair{};
      columns.go_up(row, found), diagonals.go_up(row, found), anti_diagonals.go_up(row, found);
      write(row, found);
    }
  }
};

}  // namespace othorro::OTHORRO_ISA
