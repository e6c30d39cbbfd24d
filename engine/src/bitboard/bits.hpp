// A set of squares, a bit each.
//
// Square (row, column) is bit row * Stride + column, so that bit order is list order. Stride is the least of 8, 16, 32
// and 64 that holds a row; bits outside the board are 0. On 5x5, in one word:
//
//    0  1  2  3  4  .  .  .
//    8  9 10 11 12  .  .  .
//   16 17 18 19 20  .  .  .
//   24 25 26 27 28  .  .  .
//   32 33 34 35 36  .  .  .
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <compare>
#include <cstdint>
#include <vector>

#include "othorro/position.hpp"

namespace othorro {

static_assert(std::endian::native == std::endian::little, "the kernels read a word as rows in memory order");

using Word = std::uint64_t;

/// The lowest `count` bits, for a count from 1 to 64.
constexpr Word low_bits(int count) { return ~Word{0} >> (64 - count); }

template <int Stride>
struct Bits {
  static constexpr int word_count = Stride * Stride / 64;

  std::array<Word, word_count> words;

  static constexpr int index_of(Square square) { return square.row * Stride + square.column; }
  static constexpr Square square_at(int index) { return {index / Stride, index % Stride}; }

  static constexpr Bits only(int index) {
    Bits bits{};
    bits.add(index);
    return bits;
  }

  [[nodiscard]] constexpr bool has(int index) const { return (words[word_of(index)] >> (index & 63) & 1) != 0; }
  constexpr void add(int index) { words[word_of(index)] |= Word{1} << (index & 63); }

  [[nodiscard]] constexpr bool any() const {
    Word all = 0;
    for (const Word word : words) all |= word;
    return all != 0;
  }

  [[nodiscard]] constexpr int count() const {
    int total = 0;
    for (const Word word : words) total += std::popcount(word);
    return total;
  }

  /// Removes the first square and gives its index. There must be one.
  constexpr int take_first() {
    assert(any());
    int at = 0;
    while (at + 1 < word_count && words[at] == 0) ++at;
    const int bit = __builtin_ctzll(words[at]);
    words[at] &= words[at] - 1;
    return at * 64 + bit;
  }

  /// Removes the first `most` squares, or all if there are fewer, and calls visit(index) for each. Returns how many.
  /// This is always inlined, because otherwise a `visit` compiled for another instruction set could not be inlined.
  template <class Visit>
  [[gnu::always_inline]] constexpr int take(int most, const Visit& visit) {
    int taken = 0;
    for (int at = 0; at < word_count; ++at) {
      Word word = words[at];
      for (; word != 0 && taken < most; word &= word - 1, ++taken) visit(at * 64 + __builtin_ctzll(word));
      words[at] = word;
    }
    return taken;
  }

  /// The index of the square that has `number` others before it.
  [[nodiscard]] constexpr int nth(int number) const {
    Bits rest = *this;
    while (number-- > 0) rest.take_first();
    return rest.take_first();
  }

  /// How many of the squares have a lower index.
  [[nodiscard]] constexpr int count_before(int index) const {
    int total = std::popcount(words[word_of(index)] & ((Word{1} << (index & 63)) - 1));
    for (int at = 0; at < word_of(index); ++at) total += std::popcount(words[at]);
    return total;
  }

  [[nodiscard]] constexpr Word row(int row) const {
    return words[word_of(row * Stride)] >> (row * Stride & 63) & low_bits(Stride);
  }
  constexpr void add_to_row(int row, Word bits) { words[word_of(row * Stride)] |= bits << (row * Stride & 63); }

  friend constexpr bool operator==(const Bits& a, const Bits& b) {
    Word difference = 0;
    for (int at = 0; at < word_count; ++at) difference |= a.words[at] ^ b.words[at];
    return difference == 0;
  }
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the defaulted comparison.
  friend constexpr std::strong_ordering operator<=>(const Bits&, const Bits&) = default;

 private:
  static constexpr int word_of(int index) { return word_count == 1 ? 0 : index >> 6; }
};

/// In list order.
template <int Stride>
std::vector<Square> list_squares(Bits<Stride> bits) {
  std::vector<Square> squares(bits.count());
  Square* next = squares.data();
  bits.take(Stride * Stride, [&](int index) { *next++ = Bits<Stride>::square_at(index); });
  return squares;
}

}  // namespace othorro
