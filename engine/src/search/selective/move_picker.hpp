// Hands out the moves of a position by rank, and what ranks them on the flat board before any forecast.
#pragma once

#include <algorithm>

#include "bitboard/kernels.hpp"
#include "bitboard/selection_sort.hpp"

namespace othorro {

/// What a move on each square of the flat 8x8 board seems to cost, as a number of replies.
inline constexpr std::array<std::int8_t, 64> square_costs = [] {
  constexpr std::array<std::array<std::int8_t, 4>, 4> quadrant{
      {{0, 5, 3, 3}, {5, 8, 4, 4}, {3, 4, 3, 3}, {3, 4, 3, 3}}};
  std::array<std::int8_t, 64> costs{};
  for (int square = 0; square < 64; ++square) {
    costs[square] = quadrant[std::min(square / 8, 7 - square / 8)][std::min(square % 8, 7 - square % 8)];
  }
  return costs;
}();

/// A move, and the index of its child among those of its position.
struct ListedMove {
  int at;
  int square;
};

template <int Stride, class Visit>
[[gnu::always_inline]] inline void for_each_move(Bits<Stride> moves, const Visit& visit) {
  int at = 0;
  moves.take(every_move, [&](int square) { visit(ListedMove{at++, square}); });
}

/// Gives moves in the order of their ranks, the least first. Most lists are dropped after a move or two.
class MovePicker {
 public:
  /// `keys` must have room for all the moves.
  explicit MovePicker(std::int64_t* keys) : next_(keys), end_(keys) {}

  void add(std::int64_t rank, ListedMove move) { *end_++ = (rank * every_move + move.at) * every_move + move.square; }
  [[nodiscard]] bool empty() const { return next_ == end_; }

  ListedMove take() {
    bring_forward<Select::least>(next_, end_);
    const auto key = static_cast<std::uint64_t>(*next_++);
    return {static_cast<int>(key / every_move % every_move), static_cast<int>(key % every_move)};
  }

 private:
  std::int64_t* next_;
  std::int64_t* end_;
};

}  // namespace othorro
