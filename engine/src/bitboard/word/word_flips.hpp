// The discs that a move flips on boards of up to 8x8, with a whole position in each lane of a vector.
//
// A torus has no origin, so a move can be carried to square 0, where its lines are constant masks. On 4x4:
//
//   * r r r     r  row        c  column
//   c d . a     d  diagonal   a  anti-diagonal
//   c . x .     x  both diagonals: on even boards they meet twice
//   c a . d
#pragma once

#include "bitboard/word/word_rules.hpp"

namespace othorro::OTHORRO_ISA {

/// Moves a bitboard up and to the left, round the torus. Each distance may be anything up to a whole turn.
template <int N>
struct Translation {
  Words row_bits;  ///< Eight for each row.
  Words columns;

  OTHORRO_INLINE static Translation to_origin(Words square) { return {square & 56, square & 7}; }

  /// The one that brings `square` to `place`.
  OTHORRO_INLINE static Translation between(Words square, Words place) {
    const Words rows = (square & 56) - (place & 56);
    const Words columns = (square & 7) - (place & 7);
    return {rows + (rows >> 32 & 8 * N), columns + (columns >> 32 & N)};  // A negative distance gains a turn.
  }

  [[nodiscard]] OTHORRO_INLINE Translation back() const { return {8 * N - row_bits, N - columns}; }

  /// Bits outside the board must be 0, and become unspecified.
  OTHORRO_INLINE Words operator()(Words x) const {
    x = x >> (row_bits & 63) | x << ((8 * N - row_bits) & 63);
    const Words unwrapped = (broadcast(first_column) << (N - columns)) - first_column;
    return select(unwrapped, x >> columns, x << (N - columns));
  }
};

template <int N>
class WordFlips {
 public:
  /// For the move with that index. None if it is not legal.
  OTHORRO_INLINE static Words at(Words mover, Words other, Words square) {
    const auto there = Translation<N>::to_origin(square);
    return there.back()(at_origin(there(mover), there(other))) & other;
  }

  /// A run is all of a line that lies before the mover's first disc. It flips if it has no gap: no empty square and no
  /// wall. Where the mover has no disc, the run is the whole line: a ring.
  ///
  /// A subtraction finds the runs towards higher bits, so those that go up the board are found in its mirror image.
  template <bool MayHaveGaps = true>
  OTHORRO_INLINE static Words at_origin(Words mover, Words other) {
    const Words gaps = ~(mover | other);
    Words ahead = add_run<MayHaveGaps>(Words{}, before_lowest(mover, row), gaps);
    Words mirrored{};
#pragma GCC unroll 3
    for (const Word line : {column, diagonal, anti_diagonal}) {
      ahead = add_run<MayHaveGaps>(ahead, before_lowest(mover, line), gaps);
      const Words run = before_lowest(reverse_bytes(mover), __builtin_bswap64(line));
      mirrored = add_run<MayHaveGaps>(mirrored, run, reverse_bytes(gaps));
    }
    return and_or(other, ahead, add_run<MayHaveGaps>(reverse_bytes(mirrored), end_of_row(mover), gaps));
  }

 private:
  /// The other N - 1 squares of a line through square 0.
  template <int First, int Step>
  static constexpr Word line_of = [] {
    Word squares = 0;
    for (int k = 0; k < N - 1; ++k) squares |= Word{1} << (First + k * Step);
    return squares;
  }();
  static constexpr Word row = line_of<1, 1>;
  static constexpr Word column = line_of<8, 8>;
  static constexpr Word diagonal = line_of<9, 9>;
  static constexpr Word anti_diagonal = line_of<N + 7, 7>;

  /// The squares of a line below the mover's lowest disc. The mover's other discs on it come too, and do no harm.
  OTHORRO_INLINE static Words before_lowest(Words mover, Word line) { return ((mover & line) - 1) & line; }

  /// The squares of the row after the mover's last disc.
  OTHORRO_INLINE static Words end_of_row(Words mover) {
    Words up_to_last = mover & row;
#pragma GCC unroll 3
    for (int reach = 1; reach < N - 1; reach *= 2) up_to_last |= up_to_last >> reach;
    return ~up_to_last & row;
  }

  template <bool MayHaveGaps>
  OTHORRO_INLINE static Words add_run(Words runs, Words run, Words gaps) {
    return MayHaveGaps ? or_unless(runs, run, gaps) : runs | run;
  }
};

}  // namespace othorro::OTHORRO_ISA
