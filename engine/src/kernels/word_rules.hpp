// The rules on boards of up to 8x8, with a whole position in each lane of a vector.
#pragma once

#include "kernels/vectors.hpp"

namespace othorro::OTHORRO_ISA {

template <int N>
struct WordRules {
  static constexpr Word first_column = 0x0101010101010101;
  static constexpr Word whole_board = first_column * low_bits(N) & low_bits(8 * N);

  /// The squares from which a run of `other` ends on a disc of `mover`, or closes a ring. They may be occupied.
  OTHORRO_INLINE static Words captures(Words mover, Words other) {
    const Columns movers = all_rotations(mover);
    const Columns others = all_rotations(other);
    return or3(captures_along<1>(movers, others), captures_along<N - 1>(movers, others),
               run<0, 1>(movers, others) | run<0, N - 1>(movers, others));
  }

  OTHORRO_INLINE static Words legal_moves(Words mover, Words other, Words open) {
    return captures(mover, other) & open & ~(mover | other);
  }

  /// The discs of `other` that lie in a run from an empty square.
  OTHORRO_INLINE static Words exposed(Words empty, Words other) {
    return other & (captures(empty, other) | neighbours(empty));
  }

  /// The squares next to those of `x`. Bits outside the board are unspecified.
  OTHORRO_INLINE static Words neighbours(Words x) {
    const Words sides = rotate_columns(x, 1) | rotate_columns(x, N - 1);
    return or3(sides, rotate_rows<1>(sides | x), rotate_rows<N - 1>(sides | x));
  }

  /// The number of pairs of neighbouring squares in `x`.
  OTHORRO_INLINE static Words count_pairs(Words x) {
    const Words right = rotate_columns(x, 1);
    return sum_bytes(count_in_bytes(x & right) + count_in_bytes(x & rotate_rows<1>(x)) +
                     count_in_bytes(x & rotate_rows<1>(right)) + count_in_bytes(x & rotate_rows<N - 1>(right)));
  }

  /// The discs that a move flips, given the index of its square. None if it is not legal.
  OTHORRO_INLINE static Words flips(Words mover, Words other, Words square) {
    const Words rows = square & 56;  // In bits.
    const Words columns = square & 7;
    const Words flipped = flips_from_origin(translate(mover, rows, columns), translate(other, rows, columns));
    return translate(flipped, 8 * N - rows, N - columns);
  }

  // A torus has no origin, so a move can be carried to square 0, where its lines are constant masks. On 4x4:
  //
  //   * r r r     r  row        c  column
  //   c d . a     d  diagonal   a  anti-diagonal
  //   c . x .     x  both diagonals: on even boards they meet twice
  //   c a . d
  OTHORRO_INLINE static Words flips_from_origin(Words mover, Words other) {
    return or3(flips_on_line<1, 1>(mover, other), flips_on_line<8, 8>(mover, other),
               flips_on_line<9, 9>(mover, other) | flips_on_line<N + 7, 7>(mover, other));
  }

  /// Brings the square at (rows / 8, columns) to square 0. Both may go up to a whole turn.
  OTHORRO_INLINE static Words translate(Words x, Words rows, Words columns) {
    const Words unwrapped = (broadcast(first_column) << (N - columns)) - first_column;
    x = select(unwrapped, x >> columns, x << (N - columns)) & whole_board;
    return (x >> (rows & 63) | x << ((8 * N - rows) & 63)) & whole_board;
  }

 private:
  /// A bitboard, seen from each number of columns to its left.
  using Columns = std::array<Words, N>;

  /// Each square takes the bit that is `k` columns to its right. Bits outside the board are unspecified.
  OTHORRO_INLINE static Words rotate_columns(Words x, int k) {
    return k == 0 ? x : select(broadcast(first_column * low_bits(N - k)), x >> k, x << (N - k));
  }

  OTHORRO_INLINE static Columns all_rotations(Words x) {
    Columns rotations;
#pragma GCC unroll 8
    for (int k = 0; k < N; ++k) rotations[k] = rotate_columns(x, k);
    return rotations;
  }

  /// Each square takes the bit that is `Down` rows below it.
  template <int Down>
  OTHORRO_INLINE static Words rotate_rows(Words x) {
    if constexpr (Down == 0) {
      return x;
    } else {
      return rotate_bytes<N, Down>(x);
    }
  }

  // A move captures in a direction when the squares at 1, 2, ... steps satisfy
  //
  //   other1 & (mover2 | other2 & (mover3 | other3 & ( ... & true)))
  //
  // where the last term is the move itself, N steps away: that is the ring. Working from the inside out, each term
  // takes its columns from the tables, and its rows by one rotation of all that came before. The caller does the last.
  template <int Down, int Right>
  OTHORRO_INLINE static Words run(const Columns& movers, const Columns& others) {
    Words closed = ~Words{};
#pragma GCC unroll 8
    for (int step = N - 1; step >= 2; --step) {
      const int k = step * Right % N;
      closed = rotate_rows<Down>(step == N - 1 ? movers[k] | others[k] : or_and(movers[k], others[k], closed));
    }
    return others[Right] & closed;
  }

  template <int Down>
  OTHORRO_INLINE static Words captures_along(const Columns& movers, const Columns& others) {
    return rotate_rows<Down>(
        or3(run<Down, 0>(movers, others), run<Down, 1>(movers, others), run<Down, N - 1>(movers, others)));
  }

  /// The other N - 1 squares of a line through square 0 are bits First, First + Step, ...
  ///
  /// One way round, the run is all that lies below the mover's lowest disc; the other way, all above the highest. It
  /// flips if it holds only opposing discs. Where the mover has no disc the run is the whole line: a ring.
  template <int First, int Step>
  OTHORRO_INLINE static Words flips_on_line(Words mover, Words other) {
    Word line = 0;
    for (int k = 0; k < N - 1; ++k) line |= Word{1} << (First + k * Step);

    const Words ends = mover & line;
    const Words below = (ends - 1) & ~ends & line;
    Words up_to_highest = ends;
#pragma GCC unroll 4
    for (int reach = 1; reach < N - 1; reach *= 2) up_to_highest |= up_to_highest >> (reach * Step);
    const Words above = ~up_to_highest & line;
    return where_zero(below & ~other, below) | where_zero(above & ~other, above);
  }
};

}  // namespace othorro::OTHORRO_ISA
