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
  /// A move, and where its lines go.
  struct Move {
    /// The move's row and column, each as a single set bit.
    Lanes row;
    Lanes column;
    /// For each row: all ones if it is the move's, and the bit at which each diagonal crosses it.
    Rows on_row;
    Rows on_diagonal;
    Rows on_anti_diagonal;
  };

  /// Some squares of the four lines through a move.
  struct Lines {
    Lanes row{};
    Lanes column{};
    Lanes diagonal{};
    Lanes anti_diagonal{};

    [[nodiscard]] OTHORRO_INLINE Lanes merged() const { return or3(row, column, diagonal) | anti_diagonal; }
    [[nodiscard]] OTHORRO_INLINE Lines with(const Lines& more) const {
      return {row | more.row, column | more.column, diagonal | more.diagonal, anti_diagonal | more.anti_diagonal};
    }
    [[nodiscard]] OTHORRO_INLINE Lines without(const Lines& less) const {
      return {row & ~less.row, column & ~less.column, diagonal & ~less.diagonal, anti_diagonal & ~less.anti_diagonal};
    }
  };

  /// Fills in `move` from the index of its square.
  [[gnu::noinline]] static void trace(int size, Lanes square, Move& move) {
    const Line line(size);
    const Lanes row = square / Stride;
    const Lanes column = square % Stride;
    const Lanes sizes = Layout::all(size);
    const auto wrapped = [&](Lanes x) { return x + Layout::where_any(x >> (Stride - 1), sizes); };  // If negative.
    const Lanes row_bit = move.row = Layout::power_of_two(row);
    const Lanes column_bit = move.column = Layout::power_of_two(column);
    Lanes diagonal = Layout::power_of_two(wrapped(column - row));
    Lanes anti_diagonal = Layout::power_of_two(wrapped(column + row - sizes));

    // A wrapped diagonal is two flat ones: the columns from where it crosses row 0 to the edge, and the rest.
    const Lanes diagonal_part = Line::wraps ? ~Lanes{} : same_side(column_bit, diagonal - 1);
    const Lanes anti_diagonal_part = Line::wraps ? ~Lanes{} : same_side(column_bit, 2 * anti_diagonal - 1);
    Lanes bit = Layout::all(1);
    for (int at = 0; at < size; ++at, bit += bit) {
      move.on_row[at] = Layout::where_any(row_bit & bit, ~Lanes{});
      move.on_diagonal[at] = diagonal & diagonal_part;
      move.on_anti_diagonal[at] = anti_diagonal & anti_diagonal_part;
      diagonal = line.rotate_up(diagonal, 1);
      anti_diagonal = line.rotate_down(anti_diagonal, 1);
    }
  }

  [[gnu::noinline]] static Lines gather(int size, const Rows& rows, const Move& move) {
    return gather(size, move, [&](int row, Lanes /*row_bit*/) { return rows[row]; });
  }

  /// The discs that the move flips on each of its lines. There are none if the move is not legal.
  [[gnu::noinline]] static Lines flips(int size, const Lines& mover, const Lines& other, const Move& move) {
    const Line line(size);
    return {line.flips(mover.row, other.row, move.column), line.flips(mover.column, other.column, move.row),
            line.flips(mover.diagonal, other.diagonal, move.column),
            line.flips(mover.anti_diagonal, other.anti_diagonal, move.column)};
  }

  [[gnu::noinline]] static Lanes count(int size, const Lines& flipped, const Move& move) {
    const Line line(size);
    // On an even torus the diagonals meet again half a turn away, and that disc counts once.
    const Lanes shared = Line::wraps && size % 2 == 0 ? line.rotate_up(move.column, size / 2) : Lanes{};
    const std::array parts{flipped.row, flipped.column, flipped.diagonal,
                           flipped.anti_diagonal & ~(flipped.diagonal & shared)};
    return Layout::count(parts.size(), [&](int part) { return parts[part]; });
  }

  /// The new disc of `move` and the discs that it flips, as they lie on the lines of `next`.
  [[gnu::noinline]] static Lines gains_seen_from(int size, const Lines& flipped, const Move& move, const Move& next) {
    const Lines gains = flipped.with({.row = move.column});
    return gather(size, next, [&](int row, Lanes row_bit) { return put_back(gains, move, row, row_bit); });
  }

  /// Makes the positions after a move on each lane's `square`, with the other side to move. `after` may be `before`.
  [[gnu::noinline]] static void play(int size, const Boards& before, Lanes square, Boards& after) {
    Move move;
    trace(size, square, move);
    const Lines flipped = flips(size, gather(size, before.mover, move), gather(size, before.other, move), move);
    const Lines gains = flipped.with({.row = move.column});
    Lanes row_bit = Layout::all(1);
    for (int row = 0; row < size; ++row, row_bit += row_bit) {
      const Lanes squares = put_back(gains, move, row, row_bit);
      const Lanes gained = before.mover[row] | squares;
      after.mover[row] = before.other[row] & ~squares;
      after.other[row] = gained;
    }
  }

 private:
  template <class RowAt>
  OTHORRO_INLINE static Lines gather(int size, const Move& move, const RowAt& row_at) {
    Lines lines;
    Lanes row_bit = Layout::all(1);
    for (int row = 0; row < size; ++row, row_bit += row_bit) {
      const Lanes squares = row_at(row, row_bit);
      lines.row = or_and(lines.row, squares, move.on_row[row]);
      lines.column |= Layout::where_any(squares & move.column, row_bit);
      lines.diagonal = or_and(lines.diagonal, squares, move.on_diagonal[row]);
      lines.anti_diagonal = or_and(lines.anti_diagonal, squares, move.on_anti_diagonal[row]);
    }
    return lines;
  }

  /// The squares of `lines` that lie in one row of the board.
  OTHORRO_INLINE static Lanes put_back(const Lines& lines, const Move& move, int row, Lanes row_bit) {
    Lanes squares = Layout::where_any(lines.column & row_bit, move.column);
    squares = or_and(squares, lines.row, move.on_row[row]);
    squares = or_and(squares, lines.diagonal, move.on_diagonal[row]);
    return or_and(squares, lines.anti_diagonal, move.on_anti_diagonal[row]);
  }

  /// `low` or its complement, whichever holds `square`.
  OTHORRO_INLINE static Lanes same_side(Lanes square, Lanes low) {
    return ~low ^ Layout::where_any(square & low, ~Lanes{});
  }
};

}  // namespace othorro::OTHORRO_ISA
