// An approximate canonical form for a vector of tori. Like Symmetry it orders rows and columns by their weights, but it
// does not break ties. A few symmetric positions therefore stay unmerged, which costs time and never changes a count.
#pragma once

#include "bitboard/word/word_flips.hpp"

namespace othorro::OTHORRO_ISA {

template <int N>
class WordSymmetry {
 public:
  using Boards = typename WordFlips<N, Topology::torus>::Boards;

  OTHORRO_INLINE static Boards turned(Boards boards) {
    const Words rows = sort_rows(boards);
    boards = {transposed(boards.mover), transposed(boards.other)};
    const Words columns = sort_rows(boards);
    return {greater_first(rows, columns, boards.mover, transposed(boards.mover)),
            greater_first(rows, columns, boards.other, transposed(boards.other))};
  }

 private:
  using Signed = typename VectorOf<std::int64_t>::Type;

  /// The low bits of a key say which order of the rows it stands for: the first row, and whether they go upwards.
  static constexpr Word first_row = 7;
  static constexpr Word upwards = 8;

  /// Picks by `a > b`. Both keys are below 2^63, so it can use a signed comparison, which is one instruction.
  OTHORRO_INLINE static Words greater_first(Words a, Words b, Words if_a, Words if_b) {
    return Words(if_greater(Signed(a), Signed(b), Signed(if_a), Signed(if_b)));
  }

  OTHORRO_INLINE static Words mirrored(Words x) { return reverse_bytes(x) >> (64 - 8 * N); }

  OTHORRO_INLINE static Words from_row(Words x, Words row) {
    return (x >> (8 * row) | x << ((8 * N - 8 * row) & 63)) & low_bits(8 * N);
  }

  /// Puts the rows in the order that makes their weights greatest, and returns those weights.
  OTHORRO_INLINE static Words sort_rows(Boards& boards) {
    const Words weights = count_in_bytes(boards.mover) * 9 + count_in_bytes(boards.other);
    Words best{};
#pragma GCC unroll 16
    for (Word order = 0; order <= (upwards | first_row); ++order) {
      if ((order & first_row) >= N) continue;
      const Words in_order = from_row(order < upwards ? weights : mirrored(weights), broadcast(order & first_row));
      const Words key = (in_order & ~(upwards | first_row)) | order;
      best = greater_first(key, best, key, best);
    }
    for (Words* side : {&boards.mover, &boards.other}) {
      *side = from_row(greater_first(best & upwards, Words{}, mirrored(*side), *side), best & first_row);
    }
    return best >> 4;
  }

  /// Swaps the top right and bottom left quarters of the board, then of each quarter, and so on.
  OTHORRO_INLINE static Words transposed(Words x) {
    constexpr std::array<Word, 3> top_right{0x00000000f0f0f0f0, 0x0000cccc0000cccc, 0x00aa00aa00aa00aa};
#pragma GCC unroll 3
    for (int round = 0; round < 3; ++round) {
      const int apart = 28 >> round;
      const Words changes = (x ^ x >> apart) & top_right[round];
      x ^= changes | changes << apart;
    }
    return x;
  }
};

}  // namespace othorro::OTHORRO_ISA
