// The discs that a move flips on boards above 8x8, with a position and a move in each lane.
//
// A diagonal has one square in each column, so masking the rows and merging them gives it as one row; masking copies of
// that row puts it back. The move's column is gathered with a bit for each row.
//
//   . a . .
//   . . * .   ->   d a * c
//   . . . c
//   d . . .        On a flat board, d is on another diagonal, and is left out.
#pragma once

#include "bitboard/rows/row_line.hpp"

namespace othorro::OTHORRO_ISA {

template <int Stride, Topology Geometry>
class RowFlips {
  using Layout = RowLanes<Stride>;
  using Line = RowLine<Stride, Geometry>;
  using Lanes = typename Layout::Lanes;
  using Rows = typename Layout::Rows;
  using Boards = typename Layout::Boards;

 public:
  /// Each field is one bit.
  struct Move {
    Lanes row;
    Lanes column;
    /// The columns in which the two diagonals cross row 0, if they wrap round.
    Lanes diagonal;
    Lanes anti_diagonal;
  };

  /// Some squares of the four lines through a move.
  struct Lines {
    Lanes row{};
    Lanes column{};
    Lanes diagonal{};
    Lanes anti_diagonal{};

    [[nodiscard]] OTHORRO_INLINE Lanes merged() const { return or3(row, column, diagonal) | anti_diagonal; }
  };

  struct Crossing {
    Lines mover;
    Lines other;
  };

  /// From the index of a square.
  [[gnu::noinline]] static Move move_at(int size, Lanes square) {
    const Lanes row = square / Stride;
    const Lanes column = square % Stride;
    const Lanes sizes = Layout::all(size);
    const auto wrapped = [&](Lanes x) { return x + Layout::where_any(x >> (Stride - 1), sizes); };  // If negative.
    return {Layout::power_of_two(row), Layout::power_of_two(column), Layout::power_of_two(wrapped(column - row)),
            Layout::power_of_two(wrapped(column + row - sizes))};
  }

  [[gnu::noinline]] static Crossing gather(int size, const Boards& boards, const Move& move) {
    const Line line(size);
    Crossing lines;
    Cursor cursor(move);
    for (int row = 0; row < size; ++row, cursor.next_row(line)) {
      cursor.collect(boards.mover[row], lines.mover);
      cursor.collect(boards.other[row], lines.other);
    }
    if constexpr (!Line::wraps) {
      // A wrapped diagonal is two flat ones: the columns from where it crosses row 0 to the edge, and the rest.
      const Lanes diagonal = same_side(move.column, move.diagonal - 1);
      const Lanes anti_diagonal = same_side(move.column, 2 * move.anti_diagonal - 1);
      for (Lines* side : {&lines.mover, &lines.other}) side->diagonal &= diagonal, side->anti_diagonal &= anti_diagonal;
    }
    return lines;
  }

  /// None if the move is not legal.
  [[gnu::noinline]] static Lines flips(int size, const Lines& mover, const Lines& other, const Move& move) {
    const Line line(size);
    return {line.flips(mover.row, other.row, move.column), line.flips(mover.column, other.column, move.row),
            line.flips(mover.diagonal, other.diagonal, move.column),
            line.flips(mover.anti_diagonal, other.anti_diagonal, move.column)};
  }

  OTHORRO_INLINE static Lanes count(int size, const Lines& flipped, const Move& move) {
    const Line line(size);
    // On an even torus the diagonals meet again half a turn away, and that disc counts once.
    const Lanes shared = Line::wraps && size % 2 == 0 ? line.rotate_up(move.column, size / 2) : Lanes{};
    const std::array parts{flipped.row, flipped.column, flipped.diagonal,
                           flipped.anti_diagonal & ~(flipped.diagonal & shared)};
    return Layout::count(parts.size(), [&](int part) { return parts[part]; });
  }

  /// Makes the positions after the moves, with the other side to move. `after` may be `before`. Returns something that
  /// is 0 in the lanes whose move is not legal.
  [[gnu::noinline]] static Lanes play(int size, const Boards& before, const Move& move, Boards& after) {
    const Crossing lines = gather(size, before, move);
    const Lines flipped = flips(size, lines.mover, lines.other, move);
    Lines changed = flipped;
    changed.row |= move.column;

    const Line line(size);
    Cursor cursor(move);
    for (int row = 0; row < size; ++row, cursor.next_row(line)) {
      const Lanes squares = cursor.put_back(changed);
      const Lanes gained = before.mover[row] | squares;
      after.mover[row] = before.other[row] & ~squares;
      after.other[row] = gained;
    }
    return flipped.merged();
  }

 private:
  /// Where the four lines meet one row.
  struct Cursor {
    OTHORRO_INLINE explicit Cursor(const Move& played)
        : move(played), row_bit(Layout::all(1)), diagonal(played.diagonal), anti_diagonal(played.anti_diagonal) {}

    OTHORRO_INLINE void next_row(const Line& line) {
      row_bit += row_bit;
      diagonal = line.rotate_up(diagonal, 1);
      anti_diagonal = line.rotate_down(anti_diagonal, 1);
    }

    OTHORRO_INLINE void collect(Lanes squares, Lines& lines) const {
      lines.row |= Layout::where_any(move.row & row_bit, squares);
      lines.column |= Layout::where_any(squares & move.column, row_bit);
      lines.diagonal = or_and(lines.diagonal, squares, diagonal);
      lines.anti_diagonal = or_and(lines.anti_diagonal, squares, anti_diagonal);
    }

    [[nodiscard]] OTHORRO_INLINE Lanes put_back(const Lines& lines) const {
      return or3(Layout::where_any(move.row & row_bit, lines.row),
                 Layout::where_any(lines.column & row_bit, move.column),
                 or_and(lines.diagonal & diagonal, lines.anti_diagonal, anti_diagonal));
    }

    Move move;
    Lanes row_bit;
    Lanes diagonal;
    Lanes anti_diagonal;
  };

  /// `low` or its complement, whichever holds `square`.
  OTHORRO_INLINE static Lanes same_side(Lanes square, Lanes low) {
    return ~low ^ Layout::where_any(square & low, ~Lanes{});
  }
};

}  // namespace othorro::OTHORRO_ISA
