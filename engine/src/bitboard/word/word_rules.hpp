// Legal moves on boards of up to 8x8, with a whole position in each lane of a vector.
#pragma once

#include "bitboard/simd/vectors.hpp"

namespace othorro::OTHORRO_ISA {

inline constexpr Word first_column = 0x0101010101010101;

/// The squares that a run can go through on a flat board: those that have a neighbour on both sides along its line.
constexpr Word inner_squares(int down, int right) {
  return (down == 0 ? ~Word{0} : 0x00ffffffffffff00) & (right == 0 ? ~Word{0} : 0x7e7e7e7e7e7e7e7e);
}

/// Removes a move for each lane from `moves`, and gives their squares. Lanes that are left over get any square. The
/// portable build adds a sentinel bit, because without BMI counting the trailing zeros of 0 takes a branch.
template <int N>
OTHORRO_INLINE Words take_squares(Word& moves) {
  constexpr Word last_square = Word{1} << (9 * (N - 1));
  Word packed = 0;
#pragma GCC unroll 8
  for (int lane = 0; lane < lanes; ++lane) {
    packed |= static_cast<Word>(std::countr_zero(lanes > 2 ? moves : moves | last_square)) << (8 * lane);
    moves &= moves - 1;
  }
  return broadcast(packed) >> (8 * lane_numbers()) & 63;
}

/// A torus is N x N. A smaller flat board is the corner of an 8x8 one, so every flat size has N = 8.
template <int N, Topology Geometry>
struct WordRules {
  static constexpr bool wraps = Geometry == Topology::torus;
  static_assert(wraps || N == 8);

  /// The squares from which a run of `other` ends on a disc of `mover`, or closes a ring. They may be occupied, or
  /// outside the board.
  OTHORRO_INLINE static Words captures(Words mover, Words other) {
    if constexpr (wraps) {
      const Columns movers = all_rotations(mover);
      const Columns others = all_rotations(other);
      return or3(captures_along<1>(movers, others), captures_along<-1>(movers, others),
                 run<0, 1>(movers, others) | run<0, -1>(movers, others));
    } else {
      const Words inner = other & inner_squares(0, 1);
      return or3(flat_runs<1>(mover, inner), flat_runs<7>(mover, inner), flat_runs<9>(mover, inner)) |
             flat_runs<8>(mover, other);
    }
  }

  OTHORRO_INLINE static Words legal_moves(Words mover, Words other, Words open) {
    return captures(mover, other) & and_neither(open, mover, other);
  }

  /// The discs of `other` that lie in a run from an empty square.
  OTHORRO_INLINE static Words exposed(Words empty, Words other) {
    return other & (captures(empty, other) | neighbours(empty));
  }

  /// The squares next to those of `x`. Bits outside the board are unspecified.
  OTHORRO_INLINE static Words neighbours(Words x) {
    const Words sides = from_right<1>(x) | from_right<-1>(x);
    return or3(sides, from_below<1>(sides | x), from_below<-1>(sides | x));
  }

  /// The number of pairs of neighbouring squares in `x`.
  OTHORRO_INLINE static Words count_pairs(Words x) {
    const Words right = from_right<1>(x);
    return sum_bytes(count_in_bytes(x & right) + count_in_bytes(x & from_below<1>(x)) +
                     count_in_bytes(x & from_below<1>(right)) + count_in_bytes(x & from_below<-1>(right)));
  }

 private:
  /// Entry k is a bitboard in which each square has the bit that is k columns to its right.
  using Columns = std::array<Words, N>;

  /// Bits outside the board are unspecified.
  OTHORRO_INLINE static Words rotate_columns(Words x, int k) {
    return k == 0 ? x : select(broadcast(first_column * low_bits(N - k)), x >> k, x << (N - k));
  }

  OTHORRO_INLINE static Columns all_rotations(Words x) {
    Columns rotations;
#pragma GCC unroll 8
    for (int k = 0; k < N; ++k) rotations[k] = rotate_columns(x, k);
    return rotations;
  }

  template <int Distance>
  OTHORRO_INLINE static Words shift(Words x) {
    return Distance >= 0 ? x >> (Distance & 63) : x << (-Distance & 63);
  }

  /// Each square takes the bit of its neighbour: that on its right or below it for 1, and the opposite one for -1.
  template <int Right>
  OTHORRO_INLINE static Words from_right(Words x) {
    return wraps ? rotate_columns(x, (N + Right) % N) : shift<Right>(x) & ~(first_column << (Right > 0 ? 7 : 0));
  }
  template <int Down>
  OTHORRO_INLINE static Words from_below(Words x) {
    if constexpr (wraps && Down != 0) {
      return rotate_bytes<N, (N + Down) % N>(x);
    } else {
      return shift<8 * Down>(x);
    }
  }

  /// Both ways along a line of a flat board, by a parallel prefix: two single steps, and then two double ones.
  template <int Step>
  OTHORRO_INLINE static Words flat_runs(Words mover, Words passable) {
    const Words pairs = passable & passable << Step;
    return flat_run<-Step>(mover, passable, pairs) | flat_run<Step>(mover, passable, pairs >> Step);
  }
  template <int Step>
  OTHORRO_INLINE static Words flat_run(Words mover, Words passable, Words pairs) {
    Words reached = passable & shift<Step>(mover);
    reached = or_and(reached, passable, shift<Step>(reached));
    reached = or_and(reached, pairs, shift<2 * Step>(reached));
    return shift<Step>(or_and(reached, pairs, shift<2 * Step>(reached)));
  }

  // On a torus, a move captures in a direction when the squares at 1, 2, ... steps satisfy
  //
  //   other1 & (mover2 | other2 & (mover3 | other3 & ( ... & true)))
  //
  // The last term is the move itself, N steps away: that is the ring. The formula is worked out from the inside, taking
  // all that came before one step back each time. That step is a rotation of the rows, and each term takes its columns
  // from the tables. The caller does the last step down.
  template <int Down, int Right>
  OTHORRO_INLINE static Words run(const Columns& movers, const Columns& others) {
    constexpr int column_step = N + Right;
    Words closed = ~Words{};
#pragma GCC unroll 8
    for (int step = N - 1; step >= 2; --step) {
      const int k = step * column_step % N;
      closed = from_below<Down>(step == N - 1 ? movers[k] | others[k] : or_and(movers[k], others[k], closed));
    }
    return closed & others[column_step % N];
  }

  template <int Down>
  OTHORRO_INLINE static Words captures_along(const Columns& movers, const Columns& others) {
    return from_below<Down>(
        or3(run<Down, 0>(movers, others), run<Down, 1>(movers, others), run<Down, -1>(movers, others)));
  }
};

}  // namespace othorro::OTHORRO_ISA
