// A board of up to 16x16, packed into as few words as possible, since a slicer must transpose each word.
//
// Square (row, column) is bit row * packed_pitch + column. Up to 8x8, that is the usual layout.
#pragma once

#include <algorithm>
#include <utility>

#include "bitboard/board.hpp"

namespace othorro {

inline constexpr int max_packed_size = 16;

constexpr int packed_pitch(int size) { return std::max(size, 8); }
constexpr int packed_words(int size) { return (size * packed_pitch(size) + 63) / 64; }

using PackedBits = std::array<Word, packed_words(max_packed_size)>;

struct PackedBoard {
  PackedBits mover;
  PackedBits other;
};

struct PackedShape {
  int size;
  Topology topology;
  PackedBits open;
};

/// The board of that size whose first rows are row_at(0) to row_at(rows - 1), and whose others are empty.
template <class RowAt>
PackedBits pack_rows(int size, int rows, const RowAt& row_at) {
  assert(size <= max_packed_size && rows <= size);
  PackedBits bits{};
  const int pitch = packed_pitch(size);
  Word word = 0;
  int full_words = 0;
  for (int row = 0, used = 0; row < rows; ++row) {
    const Word squares = row_at(row);
    word |= squares << used;
    if ((used += pitch) < 64) continue;
    used -= 64;
    bits[full_words++] = std::exchange(word, squares >> (pitch - used));
  }
  if (word != 0) bits[full_words] = word;
  return bits;
}

template <int Stride>
PackedBits pack(const Bits<Stride>& bits, int size) {
  if constexpr (Stride == 8) return {bits.words[0]};
  return pack_rows(size, size, [&](int row) { return bits.row(row); });
}

template <int Stride>
PackedBoard pack(const Board<Stride>& board, int size) {
  return {pack(board.mover, size), pack(board.other, size)};
}

template <int Stride>
PackedShape pack(const Shape<Stride>& shape) {
  return {shape.size, shape.topology, pack(shape.open, shape.size)};
}

inline PackedShape packed_torus(int size) {
  return {size, Topology::torus, pack_rows(size, size, [&](int) { return low_bits(size); })};
}

}  // namespace othorro
