// Move ordering for the selective search: a static cost for each square, and a list that hands out the best move first.
#pragma once

#include <algorithm>

#include "bitboard/classic_kernels.hpp"
#include "bitboard/selection_sort.hpp"

namespace othorro {

/// The penalty for a move on each square, on the scale of the opponent's number of replies. It needs no forecast.
inline constexpr std::array<std::int8_t, 64> square_costs = [] {
  constexpr std::array<std::array<std::int8_t, 4>, 4> quadrant{
      {{0, 5, 3, 3}, {5, 8, 4, 4}, {3, 4, 3, 3}, {3, 4, 3, 3}}};
  std::array<std::int8_t, 64> costs{};
  for (int square = 0; square < 64; ++square) {
    costs[square] = quadrant[std::min(square / 8, 7 - square / 8)][std::min(square % 8, 7 - square % 8)];
  }
  return costs;
}();

/// Moves in the order of their ranks, the least first. Most lists are dropped after a move or two, so none is sorted.
class MovePicker {
 public:
  struct Pick {
    int at;  ///< The move's index among the children.
    int square;
  };

  void add(int rank, Pick pick) { keys_[count_++] = rank * 4096 + pick.at * 64 + pick.square; }
  [[nodiscard]] bool empty() const { return taken_ == count_; }

  Pick take() {
    bring_forward<Select::least>(keys_.data() + taken_, keys_.data() + count_);
    const int least = keys_[taken_++];
    return {least >> 6 & 63, least & 63};
  }

 private:
  std::array<int, 64> keys_;
  int count_ = 0;
  int taken_ = 0;
};

template <class Visit>
[[gnu::always_inline]] inline void for_each_move(Word moves, const Visit& visit) {
  for (int at = 0; moves != 0; moves &= moves - 1) visit(MovePicker::Pick{at++, __builtin_ctzll(moves)});
}

}  // namespace othorro
