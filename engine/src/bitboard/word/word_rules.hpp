// Legal moves on boards of up to 8x8, with a whole position in each lane of a vector.
#pragma once

#include "bitboard/simd/vectors.hpp"

namespace othorro::OTHORRO_ISA {

inline constexpr Word first_column = 0x0101010101010101;

template <int N>
struct WordRules {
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
};

}  // namespace othorro::OTHORRO_ISA
