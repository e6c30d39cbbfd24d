// The images of a board: its rotations and reflections, and on a torus their translations too.
#pragma once

#include "othorro/position.hpp"

namespace othorro {

inline constexpr int square_symmetries = 8;

/// Where a rotation or a reflection takes a square. `symmetry` is a set of bits: 4 transposes the board, and then 1
/// mirrors its columns and 2 its rows. The learned weights depend on this numbering.
constexpr Square turned(Square square, int symmetry, int size) {
  const auto [row, column] = (symmetry & 4) != 0 ? Square{square.column, square.row} : square;
  return {(symmetry & 2) != 0 ? size - 1 - row : row, (symmetry & 1) != 0 ? size - 1 - column : column};
}

/// The lexicographically least image, where `precedes` orders two cells. Walls move with the discs.
template <class Precedes>
Position first_image(const Position& position, Precedes precedes) {
  const int size = position.size();
  const int squares = size * size;
  const int shifts = position.topology() == Topology::torus ? squares : 1;
  Position first = position;
  for (int symmetry = 0; symmetry < square_symmetries; ++symmetry) {
    for (int shift = 0; shift < shifts; ++shift) {
      const auto image = [&](int index) {
        const Square square = turned({index / size, index % size}, symmetry, size);
        return position.at({square.row + shift / size, square.column + shift % size});
      };
      int index = 0;
      while (index < squares && image(index) == first.cells()[index]) ++index;
      if (index == squares || !precedes(image(index), first.cells()[index])) continue;
      for (; index < squares; ++index) first.set({index / size, index % size}, image(index));
    }
  }
  return first;
}

}  // namespace othorro
