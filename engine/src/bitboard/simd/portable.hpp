// Vector operations that any CPU has: the compiler maps them to SSE2, NEON or plain registers.
//
// simd/avx2.hpp and simd/avx512.hpp offer the same names.
#pragma once

#include "bitboard/simd/prelude.hpp"

namespace othorro::portable {

using Words = Word __attribute__((vector_size(16)));

inline bool any(Words x) { return (x[0] | x[1]) != 0; }

/// `value` in the lanes where `test` is 0, and 0 in the others.
inline Words where_zero(Words test, Words value) { return value & (((test | -test) >> 63) - 1); }

/// `sum | term` in the lanes where `term` has no bit of `barred`, and `sum` in the others.
inline Words or_unless(Words sum, Words term, Words barred) { return sum | where_zero(term & barred, term); }

/// A bit for each lane whose highest bit is set.
inline unsigned sign_bits(Words x) { return static_cast<unsigned>(x[0] >> 63 | x[1] >> 63 << 1); }

/// The lanes in `chosen`, moved to the front. The others are copies of any lanes.
inline Words compress(Words x, unsigned chosen) { return Words{x[~chosen & 1], x[1]}; }

/// Byte i of each lane becomes the byte that was at (i + Step) mod Count. Bytes from Count on are unspecified.
template <int Count, int Step>
Words rotate_bytes(Words x) {
  x &= low_bits(8 * Count);
  return x >> (8 * Step) | x << (8 * (Count - Step));
}

/// Byte i of each lane becomes the byte that was at 7 - i.
inline Words reverse_bytes(Words x) {
  using Pairs = std::uint16_t __attribute__((vector_size(16)));
  const Pairs swapped = Pairs(x) << 8 | Pairs(x) >> 8;
  return Words(Pairs{swapped[3], swapped[2], swapped[1], swapped[0], swapped[7], swapped[6], swapped[5], swapped[4]});
}

/// The number of bits in each byte.
inline Words count_in_bytes(Words x) {
  x -= x >> 1 & 0x5555555555555555;
  x = (x & 0x3333333333333333) + (x >> 2 & 0x3333333333333333);
  return (x + (x >> 4)) & 0x0f0f0f0f0f0f0f0f;
}

/// The sum of each lane's bytes, which must be under 256.
inline Words sum_bytes(Words x) {
  x += x >> 32;
  x += x >> 16;
  return (x + (x >> 8)) & 0xff;
}

/// Loads half a vector of bytes, and gives each 16 bits.
inline Words widen_bytes(const void* bytes) {
  using Bytes = std::uint8_t __attribute__((vector_size(16)));
  Word word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return Words(
      __builtin_shufflevector(Bytes(Words{word, 0}), Bytes{}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
}

/// A vector is made of pieces of 16 bytes. These two load and store each piece at an address of its own.
template <class Source>
Words load_pieces(const Source& address_of_piece) {
  Words x;
  std::memcpy(&x, address_of_piece(0), sizeof x);
  return x;
}
template <class Target>
void store_pieces(Words x, const Target& address_of_piece) {
  std::memcpy(address_of_piece(0), &x, sizeof x);
}

/// Any bitwise function of three vectors. `Function` is written for words and vectors alike.
template <class Function>
Words bitwise(Words a, Words b, Words c) {
  return Function::of(a, b, c);
}

}  // namespace othorro::portable
