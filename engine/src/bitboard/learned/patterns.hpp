// The patterns of the learned evaluation: groups of squares on the flat 8x8 board, as seen from the corner a1.
//
//   edge and X squares    corner 3x3    corner 2x4    rows 2, 3 and 4     from a1      from b1
//   # # # # # # # #       # # #         # # # #       . . . . . . . .     # . . .      . # . .
//   . # . . . . # .       # # #         # # # #       # # # # # # # #     . # . .      # . # .
//                         # # #                                           . . # .      . . . #
//
// A pattern's squares are the digits of a number in base 3, its filling: 0 for an empty square, 1 for the mover's disc
// and 2 for the other side's.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "base/core/images.hpp"

namespace othorro {

/// The squares of each pattern, at bit 8 * row + column. The lowest square is the least significant digit.
inline constexpr std::array<std::uint64_t, 8> patterns{
    0x42ff, 0x070707, 0x0f0f, 0xff00, 0xff0000, 0xff000000, 0x8040201008040201, 0x0080402010080502,
};
inline constexpr int pattern_count = patterns.size();

/// All the fillings are numbered consecutively. Entry p is pattern p's first, and the last entry is the total.
inline constexpr auto first_fillings = [] {
  std::array<int, pattern_count + 1> firsts{};
  for (int pattern = 0; pattern < pattern_count; ++pattern) {
    int fillings = 1;
    for (int digit = 0; digit < std::popcount(patterns[pattern]); ++digit) fillings *= 3;
    firsts[pattern + 1] = firsts[pattern] + fillings;
  }
  return firsts;
}();

constexpr int turned_square(int square, int symmetry) {
  const auto [row, column] = turned({square / 8, square % 8}, symmetry, 8);
  return 8 * row + column;
}

}  // namespace othorro
