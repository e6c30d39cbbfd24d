// The solver's move ordering on boards of up to 8x8, with a position in each lane.
#pragma once

#include "kernels/word_rules.hpp"

namespace othorro::OTHORRO_ISA {

/// A list of up to ten squares in a word: six bits for each, the first lowest, under a 1.
inline constexpr Word empty_list = 1;

OTHORRO_INLINE Words first_square(Words squares) { return count_bits((squares - 1) & ~squares) & 63; }

template <int N>
struct WordOrdering {
  using Rules = WordRules<N>;

  /// The weighted sum for the position after a move. A term whose weight is 0 costs nothing.
  OTHORRO_INLINE static Words rank(Words mover, Words other, Words open, const Weights& weights) {
    const Words empty = open & ~(mover | other);
    Halves sum = Halves(count_bits(mover)) * weights.discs;
    if (weights.replies != 0) sum += Halves(count_bits(Rules::captures(mover, other) & empty)) * weights.replies;
    if (weights.exposed != 0) sum += Halves(count_bits(Rules::exposed(empty, other))) * weights.exposed;
    if (weights.crowding != 0) sum += Halves(Rules::count_pairs(empty)) * weights.crowding;
    return Words(sum + Halves(broadcast(Word{1} << 20)));  // The offset keeps it positive.
  }

  /// The legal moves as a list, in the order to try them. Every lane has `empties` empty squares.
  static Words list_moves(Words mover, Words other, Words open, int empties, const Weights& weights) {
    if (weights == Weights{}) {
      Words list = broadcast(empty_list);
      Words moves = Rules::legal_moves(mover, other, open);
      for (int listed = 0; listed < empties; ++listed, moves &= moves - 1) {
        list = select(where_zero(moves, ~Words{}), list, list << 6 | first_square(moves));
      }
      return list;
    }

    // A key is a move's rank and then its square; a square that is no move has the greatest. They are kept sorted.
    const Words no_move = broadcast(INT32_MAX);
    std::array<Halves, Endgame<8>::max_empties> keys;
    Words squares = open & ~(mover | other);
    for (int listed = 0; listed < empties; ++listed, squares &= squares - 1) {
      const Words square = first_square(squares);
      const Words flips = Rules::flips(mover, other, square);
      const Words value = rank(other ^ flips, or3(mover, flips, squares & -squares), open, weights);
      auto key = Halves(or3(value << 6, square, where_zero(flips, no_move)));
      for (int at = 0; at < listed; ++at) {
        const Halves known = keys[at];
        keys[at] = known < key ? known : key;
        key = known < key ? key : known;
      }
      keys[listed] = key;
    }
    Words list = broadcast(empty_list);
    for (int at = empties - 1; at >= 0; --at) {
      const auto key = Words(keys[at]);
      list = select(where_zero(key ^ no_move, ~Words{}), list, list << 6 | (key & 63));
    }
    return list;
  }

 private:
  /// Small numbers use the low half of each lane, where every instruction set can multiply and compare.
  using Halves = std::int32_t __attribute__((vector_size(sizeof(Words))));
};

}  // namespace othorro::OTHORRO_ISA
