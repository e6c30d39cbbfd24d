// Carries the discs of a sparse board to a smaller torus, on which their next plies are the same.
//
// A move lies next to a disc, so each ply adds at most one row and one column to those in use. While two empty rows and
// two empty columns are left, no square touches the discs from both sides and no line is a ring, so size has no effect.
//
//   . . . . . . . . . .
//   . . . . X O . . . .         X O . . .
//   . . . . O X . . . .   ->    O X . . .       Two plies need a gap of three.
//   . . . . . . . . . .         . . . . .
#pragma once

#include "bitboard/packed_board.hpp"

namespace othorro {

template <int Stride>
class Crop {
 public:
  /// The shape has no walls.
  Crop(const Shape<Stride>& shape, const Board<Stride>& board, int plies) : shape_(shape), plies_(plies) {
    assert(!shape.has_walls());
    Word rows = 0, columns = 0;
    for (int row = 0; row < shape.size; ++row) {
      const Word discs = board.mover.row(row) | board.other.row(row);
      rows |= Word{discs != 0} << row;
      columns |= discs;
    }
    rows_ = cover(rows);
    columns_ = cover(columns);
  }

  /// The size of the smallest torus that has room for the plies. Cropping needs it to be below the board's size.
  [[nodiscard]] int least_size() const { return std::max(rows_.length, columns_.length) + plies_ + 1; }

  [[nodiscard]] PackedBoard carry(const Board<Stride>& board, int size) const {
    assert(least_size() <= size && size < shape_.size);
    return {carry(board.mover, size), carry(board.other, size)};
  }

 private:
  /// Consecutive rows or columns, which may wrap round the edge of a torus.
  struct Stretch {
    int first;
    int length;
  };

  /// The shortest stretch that holds all the `used` lines, or the whole board if the plies may reach an edge.
  [[nodiscard]] Stretch cover(Word used) const {
    const Stretch whole{0, shape_.size};
    if (used == 0 || used == low_bits(shape_.size)) return whole;
    const int lowest = std::countr_zero(used), end = static_cast<int>(std::bit_width(used));
    Stretch best{lowest, end - lowest};
    if (shape_.topology == Topology::flat) return lowest >= plies_ && end + plies_ <= shape_.size ? best : whole;

    // On a torus, a shorter stretch may start after any gap and wrap round.
    for (Word starts = used & ~(used << 1) & (used - 1); starts != 0; starts &= starts - 1) {
      const int first = std::countr_zero(starts);
      const int length = shape_.size - first + static_cast<int>(std::bit_width(used & low_bits(first)));
      if (length < best.length) best = {first, length};
    }
    return best;
  }

  [[nodiscard]] PackedBits carry(const Bits<Stride>& bits, int size) const {
    return pack_rows(size, rows_.length, [&](int row) {
      const int from = rows_.first + row;
      const Word squares = bits.row(from < shape_.size ? from : from - shape_.size);
      const Word wrapped = squares << 1 << (shape_.size - 1 - columns_.first);
      return (squares >> columns_.first | wrapped) & low_bits(columns_.length);
    });
  }

  const Shape<Stride>& shape_;
  int plies_;
  Stretch rows_{};
  Stretch columns_{};
};

}  // namespace othorro
