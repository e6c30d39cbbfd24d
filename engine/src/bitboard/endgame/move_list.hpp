// A list of endgame moves in one word: six bits for each move, with the first move lowest and a 1 bit to end the list.
//
//   0 ... 0 1 | third | second | first |
//
// Each layout numbers its moves in its own way. A word below 64 holds no move, and gives the position's state instead.
#pragma once

#include "bitboard/simd/vectors.hpp"

namespace othorro::OTHORRO_ISA {

inline constexpr int move_bits = 6;
inline constexpr Word last_move_number = (Word{1} << move_bits) - 1;
static_assert(max_endgame_empties * move_bits < 63, "the sign of a difference compares two lists");

/// One of the position's moves has reached the target.
inline constexpr Word succeeded = 0;
/// The position has no move, or has none left to try.
inline constexpr Word empty_list = 1;
/// The position had moves, and the layout has found that they all fail.
inline constexpr Word all_failed = 2;
/// The position's moves have not been listed yet. The value is arbitrary, but must look like a list with a move.
inline constexpr Word unlisted = empty_list << move_bits;

/// A move with its rank, for one move or a vector of them. Keys sort by the rank, and then by the move.
template <class Number>
OTHORRO_INLINE Number move_key(Number rank, Number move) {
  return rank << move_bits | move;
}
template <class Number>
OTHORRO_INLINE Number move_of_key(Number key) {
  return key & last_move_number;
}

/// The list of one position.
struct MoveList {
  Word word = empty_list;

  /// The moves of those keys, with the least key first. It counts the lesser keys, because a sort would have to branch.
  OTHORRO_INLINE static MoveList sorted(const Word* keys, int count) {
    Word list = empty_list << (move_bits * count);
    for (int at = 0; at < count; ++at) {
      int place = 0;
      for (int rival = 0; rival < count; ++rival) place += keys[rival] < keys[at] ? 1 : 0;
      list |= move_of_key(keys[at]) << (move_bits * place);
    }
    return {list};
  }

  [[nodiscard]] constexpr bool empty() const { return word == empty_list; }
  [[nodiscard]] constexpr int size() const { return static_cast<int>(std::bit_width(word)) / move_bits; }
  [[nodiscard]] constexpr Word first() const { return word & last_move_number; }
  [[nodiscard]] constexpr MoveList rest() const { return {word >> move_bits}; }
  [[nodiscard]] constexpr MoveList with_first(Word move) const { return {word << move_bits | move}; }
};

/// A list in each lane.
struct MoveLists {
  Words words;

  /// These two tests give a mask with a bit for each lane.
  [[nodiscard]] OTHORRO_INLINE unsigned with_moves() const { return sign_bits(last_move_number - words); }
  [[nodiscard]] OTHORRO_INLINE unsigned equal_to(Word word) const { return sign_bits((words ^ word) - 1); }

  [[nodiscard]] OTHORRO_INLINE Words first() const { return words & last_move_number; }

  /// A list with no move stays as it is.
  OTHORRO_INLINE void drop_first() {
    const Words rest = words >> move_bits;
    words = rest | where_zero(rest, words);
  }

  /// Puts `move` at the front of the list, in the lanes where `present` is not 0.
  OTHORRO_INLINE void add_first(Words move, Words present) {
    words = select(where_zero(present, ~Words{}), words, words << move_bits | move);
  }
};

}  // namespace othorro::OTHORRO_ISA
