// Converts between a bitboard and an array with a byte for each square, eight squares at a time.
//
// A row of a bitboard starts a new byte, so each of its bytes is up to eight neighbouring squares:
//
//   bits    00100110      spread    00 01 01 00 00 01 00 00
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "othorro/position.hpp"

namespace othorro {

inline constexpr std::uint64_t low_bit_of_each_byte = 0x0101010101010101;

/// Byte i of entry x is bit i of x.
inline constexpr auto bits_as_bytes = [] {
  std::array<std::uint64_t, 256> table{};
  for (unsigned bits = 1; bits < 256; ++bits) table[bits] = table[bits / 2] << 8 | bits % 2;
  return table;
}();

/// A bit for each byte's lowest bit. The product's terms all fall on different bits, so nothing carries.
constexpr std::uint8_t bytes_as_bits(std::uint64_t bytes) {
  return (bytes & low_bit_of_each_byte) * 0x0102040810204080 >> 56;
}

inline std::uint8_t byte_of(const std::uint64_t* bitboard, int byte) {
  return reinterpret_cast<const std::uint8_t*>(bitboard)[byte];
}

/// A byte of 0 or 1 for each of the eight squares in that byte of a bitboard.
inline std::uint64_t spread_byte(const std::uint64_t* bitboard, int byte) {
  return bits_as_bytes[byte_of(bitboard, byte)];
}

/// Writes a board row by row, with no padding. `eight_squares(byte)` gives the output for that byte of a bitboard whose
/// rows are `stride` bits apart. Output past the end of a row is overwritten by the next row, or dropped.
template <class EightSquares>
void write_squares(int size, int stride, void* board, const EightSquares& eight_squares) {
  constexpr std::size_t square_bytes = sizeof eight_squares(0) / 8;
  if (size == 8) {  // The usual board needs none of the arithmetic below, which takes longer than the writing.
    for (int row = 0; row < 8; ++row) {
      const auto squares = eight_squares(row);
      std::memcpy(static_cast<char*>(board) + row * sizeof squares, &squares, sizeof squares);
    }
    return;
  }
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; column += 8) {
      const auto squares = eight_squares((row * stride + column) / 8);
      const int first = row * size + column;
      char* const to = static_cast<char*>(board) + first * square_bytes;
      if (const std::size_t left = size * size - first; left >= 8) {
        std::memcpy(to, &squares, sizeof squares);
      } else {
        std::memcpy(to, &squares, left * square_bytes);
      }
    }
  }
}

/// Sets every cell of `position`. A square that is not `open` is a wall.
inline void write_cells(Position& position, int stride, const std::uint64_t* black, const std::uint64_t* white,
                        const std::uint64_t* open) {
  write_squares(position.size(), stride, position.edit_cells().data(), [&](int byte) {
    const std::uint64_t walls = spread_byte(open, byte) ^ low_bit_of_each_byte;
    return spread_byte(black, byte) * static_cast<int>(Cell::black) +
           spread_byte(white, byte) * static_cast<int>(Cell::white) + walls * static_cast<int>(Cell::wall);
  });
}

/// A bit for each square of a row that holds `cell`.
inline std::uint64_t read_row(const Position& position, int row, Cell cell) {
  const int size = position.size();
  std::uint64_t line = 0;
  for (int column = 0; column < size; column += 8) {
    const int first = row * size + column;
    std::uint64_t cells = 0;
    if (const std::size_t left = size * size - first; left >= 8) {
      std::memcpy(&cells, &position.cells()[first], sizeof cells);
    } else {
      std::memcpy(&cells, &position.cells()[first], left);
    }
    const std::uint64_t differences = cells ^ low_bit_of_each_byte * static_cast<int>(cell);  // A cell has two bits.
    line |= std::uint64_t{bytes_as_bits(~(differences | differences >> 1))} << column;
  }
  return line & ~std::uint64_t{0} >> (64 - size);
}

}  // namespace othorro
