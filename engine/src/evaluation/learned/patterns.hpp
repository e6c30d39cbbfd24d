// The patterns of the learned evaluation: groups of squares on the flat 8x8 board. Each way to fill one has a weight.
//
//   corner 2x5    corner 3x3    edge and X squares    rows 2, 3 and 4     diagonal
//   # # # # #     # # #         # # # # # # # #       . . . . . . . .     # . . .
//   # # # # #     # # #         . # . . . . # .       # # # # # # # #     . # . .
//                 # # #                                                   . . # .
//
// A pattern is read at every place that a rotation or a reflection takes it to, with the same weights. Its squares are
// the digits of a number in base 3: 0 for an empty square, 1 for the mover's disc and 2 for the other side's.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/images.hpp"

namespace othorro {

struct Pattern {
  /// At its first place. Bit 8 * row + column is a square, and the lowest is the first digit.
  std::uint64_t squares;
  int places;

  [[nodiscard]] constexpr int fillings() const {
    int count = 1;
    for (int digit = 0; digit < std::popcount(squares); ++digit) count *= 3;
    return count;
  }
};

inline constexpr std::array<Pattern, 7> patterns{{
    {0x1f1f, 8},
    {0x070707, 4},
    {0x42ff, 4},
    {0xff00, 4},
    {0xff0000, 4},
    {0xff000000, 4},
    {0x8040201008040201, 2},
}};

inline constexpr int pattern_places = [] {
  int count = 0;
  for (const Pattern& pattern : patterns) count += pattern.places;
  return count;
}();

/// For each place of each pattern, where that pattern's weights start. The last entry is where they all end.
inline constexpr auto first_weights = [] {
  std::array<int, pattern_places + 1> firsts{};
  int place = 0;
  int first = 0;
  for (const Pattern& pattern : patterns) {
    for (int copy = 0; copy < pattern.places; ++copy) firsts[place++] = first;
    first += pattern.fillings();
  }
  firsts.back() = first;
  return firsts;
}();

constexpr int turned_square(int square, int symmetry) {
  const auto [row, column] = turned({square / 8, square % 8}, symmetry, 8);
  return 8 * row + column;
}

constexpr std::uint64_t turned_squares(std::uint64_t squares, int symmetry) {
  std::uint64_t turned = 0;
  for (; squares != 0; squares &= squares - 1) {
    turned |= std::uint64_t{1} << turned_square(std::countr_zero(squares), symmetry);
  }
  return turned;
}

}  // namespace othorro
