// The discs that a move flips on boards of up to 8x8, with a whole position in each lane of a vector.
//
// A torus has no origin, so a move can be carried to square 0, where its lines are constant masks. On 4x4:
//
//   * r r r     r  row        c  column
//   c d . a     d  diagonal   a  anti-diagonal
//   c . x .     x  both diagonals: on even boards they meet twice
//   c a . d
//
// On a flat board the move stays where it is, and the masks are shifted to it instead.
#pragma once

#include "bitboard/word/word_rules.hpp"

namespace othorro::OTHORRO_ISA {

/// Moves a bitboard up and to the left, round the torus. Each distance may be anything up to a whole turn. A flat
/// board is not moved.
template <int N, Topology Geometry>
struct Translation {
  Words row_bits;  ///< The distance in rows, times 8.
  Words columns;

  OTHORRO_INLINE static Translation to_origin(Words square) { return {square & 56, square & 7}; }

  /// The translation that takes `square` to `place`.
  OTHORRO_INLINE static Translation between(Words square, Words place) {
    const Words rows = (square & 56) - (place & 56);
    const Words columns = (square & 7) - (place & 7);
    // A negative distance has its high half all ones, which selects a whole turn to add to it.
    return {rows + (rows >> 32 & 8 * N), columns + (columns >> 32 & N)};
  }

  [[nodiscard]] OTHORRO_INLINE Translation back() const { return {8 * N - row_bits, N - columns}; }

  /// Bits outside the board must be 0, and become unspecified.
  OTHORRO_INLINE Words operator()(Words x) const {
    if constexpr (Geometry == Topology::flat) return x;
    x = x >> (row_bits & 63) | x << ((8 * N - row_bits) & 63);
    const Words unwrapped = (broadcast(first_column) << (N - columns)) - first_column;
    return select(unwrapped, x >> columns, x << (N - columns));
  }
};

template <int N, Topology Geometry>
class WordFlips {
 public:
  /// A position and a move, after the translation that takes the move to square 0.
  struct View {
    OTHORRO_INLINE View(Words own, Words opposing, Words move)
        : mover(Translation<N, Geometry>::to_origin(move)(own)),
          other(Translation<N, Geometry>::to_origin(move)(opposing)),
          square(wraps ? Words{} : move) {}

    Words mover;
    Words other;
    Words square;
  };

  /// The discs that a move on `square` flips. There are none if the move is not legal.
  OTHORRO_INLINE static Words at(Words mover, Words other, Words square) {
    const View view(mover, other, square);
    return Translation<N, Geometry>::to_origin(square).back()(in_view(view.mover, view.other, view.square)) & other;
  }

  /// The two sides of a position in each lane.
  struct Boards {
    Words mover;
    Words other;
  };

  /// The positions after a move on each lane's `square`, with the other side to move.
  OTHORRO_INLINE static Boards play(const Boards& before, Words square) {
    const Words flips = at(before.mover, before.other, square);
    return {before.other ^ flips, or3(before.mover, flips, broadcast(1) << square)};
  }

  /// A run is all of a line that lies before the mover's first disc. It flips if it has no gap: no empty square and no
  /// wall. Where the mover has no disc, the run is the whole line: a ring. A flat board has no ring, because an
  /// opposing disc at the end of a line counts as a gap.
  ///
  /// A subtraction finds the runs towards higher bits, so those that go up the board are found in its mirror image.
  /// `MayHaveGaps` may be false on a torus where the move is the only empty square and there is no wall.
  template <bool MayHaveGaps = true>
  OTHORRO_INLINE static Words in_view(Words mover, Words other, Words square) {
    const Words row_gaps = gaps(mover, other, 0, 1);
    Words ahead = add_run<MayHaveGaps>(Words{}, before_lowest(mover, from(square, row)), row_gaps);
    Words mirrored{};
#pragma GCC unroll 3
    for (const int right : {0, 1, -1}) {
      const Word line = right == 0 ? column : right > 0 ? diagonal : anti_diagonal;
      const Words line_gaps = gaps(mover, other, 1, right);
      ahead = add_run<MayHaveGaps>(ahead, before_lowest(mover, from(square, line)), line_gaps);
      const Words upwards = wraps ? broadcast(__builtin_bswap64(line)) : from(square ^ 56, line);
      mirrored = add_run<MayHaveGaps>(mirrored, before_lowest(reverse_bytes(mover), upwards), reverse_bytes(line_gaps));
    }
    const Words leftwards = wraps ? broadcast(row) : broadcast(row << 55) >> (square ^ 63);
    const Words behind = add_run<MayHaveGaps>(reverse_bytes(mirrored), after_highest(mover, leftwards), row_gaps);
    return and_or(other, ahead, behind);
  }

 private:
  static constexpr bool wraps = Geometry == Topology::torus;

  /// The other N - 1 squares of a line from square 0.
  template <int First, int Step>
  static constexpr Word line_of = [] {
    Word squares = 0;
    for (int k = 0; k < N - 1; ++k) squares |= Word{1} << (First + k * Step);
    return squares;
  }();
  static constexpr Word row = line_of<1, 1>;
  static constexpr Word column = line_of<8, 8>;
  static constexpr Word diagonal = line_of<9, 9>;
  static constexpr Word anti_diagonal = line_of<(wraps ? N + 7 : 7), 7>;

  /// Shifts a line to the move. On a flat board it may spill into other rows, but no run gets past the edge.
  OTHORRO_INLINE static Words from(Words square, Word line) {
    return wraps ? broadcast(line) : broadcast(line) << square;
  }

  OTHORRO_INLINE static Words gaps(Words mover, Words other, int down, int right) {
    return wraps ? ~(mover | other) : ~or_and(mover, other, broadcast(inner_squares(down, right)));
  }

  /// The squares of a line below the mover's lowest disc. The mover's other discs on it come too, and do no harm.
  OTHORRO_INLINE static Words before_lowest(Words mover, Words line) { return ((mover & line) - 1) & line; }

  /// The squares of a row above the mover's highest disc.
  OTHORRO_INLINE static Words after_highest(Words mover, Words line) {
    Words up_to_highest = mover & line;
#pragma GCC unroll 3
    for (int reach = 1; reach < N - 1; reach *= 2) up_to_highest |= up_to_highest >> reach;
    return ~up_to_highest & line;
  }

  template <bool MayHaveGaps>
  OTHORRO_INLINE static Words add_run(Words runs, Words run, Words gaps) {
    return MayHaveGaps ? or_unless(runs, run, gaps) : runs | run;
  }
};

}  // namespace othorro::OTHORRO_ISA
