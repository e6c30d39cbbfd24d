// Bit-sliced arithmetic. A plane is a vector that holds one bit for each of several hundred positions.
#pragma once

#include "bitboard/simd/vectors.hpp"

namespace othorro::OTHORRO_ISA {

using Plane = Words;

/// The number of positions in a plane.
inline constexpr int plane_width = 64 * lanes;
static_assert(plane_width <= max_sliced_positions);

/// A mask of the first `count` positions. Position i of a plane is bit i / lanes of lane i % lanes.
OTHORRO_INLINE Plane first_positions(int count) {
  Plane plane{};
  for (int lane = 0; lane < std::min(count, lanes); ++lane) plane[lane] = low_bits((count - lane + lanes - 1) / lanes);
  return plane;
}

/// Exchanges the top right and the bottom left blocks, `Half` bits wide, of two rows of a bit matrix.
template <int Half>
OTHORRO_INLINE void swap_blocks(Words& low, Words& high) {
  const Words keep = broadcast(~Word{0} / ((Word{1} << Half) + 1));
  if constexpr (lanes == 8) {  // Only AVX-512 selects in one instruction.
    const Words from_high = high << Half;
    high = select(keep, low >> Half, high);
    low = select(keep, low, from_high);
  } else {
    const Words changes = (low >> Half ^ high) & keep;
    high ^= changes;
    low ^= changes << Half;
  }
}

/// Three of the six rounds of a transposition, on eight vectors that stay in registers.
template <int Gap>
OTHORRO_INLINE void transpose_eight(std::array<Words, 8>& rows) {
  for (const int at : {0, 1, 2, 3}) swap_blocks<4 * Gap>(rows[at], rows[at + 4]);
  for (const int at : {0, 1, 4, 5}) swap_blocks<2 * Gap>(rows[at], rows[at + 2]);
  for (const int at : {0, 2, 4, 6}) swap_blocks<Gap>(rows[at], rows[at + 1]);
}

template <int Gap>
OTHORRO_INLINE void transpose_eights(const void* from, std::array<Words, 64>& matrix) {
  for (int group = 0; group < 8; ++group) {
    const int first = group * 8 / Gap;
    std::array<Words, 8> rows;
#pragma GCC unroll 8
    for (int at = 0; at < 8; ++at) rows[at] = load(static_cast<const Word*>(from) + (first + at * Gap) * lanes);
    transpose_eight<Gap>(rows);
#pragma GCC unroll 8
    for (int at = 0; at < 8; ++at) matrix[first + at * Gap] = rows[at];
  }
}

/// In each lane, bit j of vector i of `from` becomes bit i of matrix[j]. This turns a word for each position into a
/// plane for each bit, and back. `from` may be the matrix itself.
[[gnu::noinline]] inline void transpose(const void* from, std::array<Words, 64>& matrix) {
  transpose_eights<8>(from, matrix);
  transpose_eights<1>(matrix.data(), matrix);
}

/// An unsigned number for each position: a plane for each binary digit, the least first.
class SlicedNumber {
 public:
  /// Zero, with room for numbers up to `largest`.
  explicit SlicedNumber(unsigned largest) : length_(std::bit_width(largest)) {
    for (int digit = 0; digit < length_; ++digit) digits_[digit] = Plane{};
  }

  /// The planes are counted in groups, so their array needs room to fill the last group.
  static constexpr int group = 8;

  /// Counts, for each position, the planes that have its bit set (the Harley-Seal count). It overwrites the planes.
  [[gnu::noinline]] SlicedNumber(Plane* planes, int count) : length_(std::bit_width(static_cast<unsigned>(count))) {
    for (; count % group != 0; ++count) planes[count] = Plane{};
    // Each pass finds three digits, and leaves a carry for each group to be counted in the next.
    for (int digit = 0; digit < length_; digit += 3) {
      Plane ones{}, twos{}, fours{};
      int carries = 0;
      for (const Plane* next = planes; next != planes + count; next += group) {
        const Plane two_a = add_two(ones, next[0], next[1]);
        const Plane two_b = add_two(ones, next[2], next[3]);
        const Plane four_a = add_two(twos, two_a, two_b);
        const Plane two_c = add_two(ones, next[4], next[5]);
        const Plane two_d = add_two(ones, next[6], next[7]);
        const Plane four_b = add_two(twos, two_c, two_d);
        planes[carries++] = add_two(fours, four_a, four_b);
      }
      digits_[digit] = ones, digits_[digit + 1] = twos, digits_[digit + 2] = fours;
      if (carries == 1) {
        digits_[digit + 3] = planes[0];
        break;
      }
      for (count = carries; count % group != 0; ++count) planes[count] = Plane{};
    }
  }

  [[nodiscard]] Plane nonzero() const {
    Plane result{};
    for (int digit = 0; digit < length_; ++digit) result |= digits_[digit];
    return result;
  }

  /// The positions whose number leaves that remainder when it is divided by 2^Digits.
  template <int Digits>
  [[nodiscard]] OTHORRO_INLINE Plane with_remainder(int remainder) const {
    Plane matches = ~Plane{};
#pragma GCC unroll 8
    for (int digit = 0; digit < Digits; ++digit) {
      matches &= (digit < length_ ? digits_[digit] : Plane{}) ^ broadcast(Word{(remainder >> digit & 1U)} - 1);
    }
    return matches;
  }

  /// Adds max(term, 1) for the positions in `where`.
  void add_at_least_one(const SlicedNumber& term, Plane where) { add(term, 0, where, where & ~term.nonzero()); }

  /// Adds factor * term, by long multiplication.
  void add_multiple(const SlicedNumber& term, unsigned factor) {
    for (; factor != 0; factor &= factor - 1) add(term, std::countr_zero(factor), ~Plane{}, Plane{});
  }

  /// The sum of the numbers of all the positions.
  [[nodiscard]] std::uint64_t sum() const {
    Words total{};
    for (int digit = 0; digit < length_; ++digit) total += count_bits(digits_[digit]) << digit;
    return sum_lanes(total);
  }

  /// Becomes max(*this, rival) for the positions in `where`. Both have the same length.
  void raise_to(const SlicedNumber& rival, Plane where) {
    assert(length_ == rival.length_);
    Plane higher{};
    for (int digit = 0; digit < length_; ++digit) higher = majority(higher, rival.digits_[digit], ~digits_[digit]);
    higher &= where;
    for (int digit = 0; digit < length_; ++digit) digits_[digit] = select(higher, rival.digits_[digit], digits_[digit]);
  }

  /// Gives a word for each position.
  [[gnu::noinline]] void unslice(std::array<Words, 64>& numbers) const {
    if (length_ <= 8) {  // The numbers fit in bytes, which three rounds on eight vectors put together.
      std::array<Words, 8> bytes;
      for (int digit = 0; digit < 8; ++digit) bytes[digit] = digit < length_ ? digits_[digit] : Plane{};
      transpose_eight<1>(bytes);
#pragma GCC unroll 64
      for (int at = 0; at < 64; ++at) numbers[at] = bytes[at % 8] >> (at / 8 * 8) & 0xff;
      return;
    }
    for (int digit = 0; digit < 64; ++digit) numbers[digit] = digit < length_ ? digits_[digit] : Plane{};
    transpose(numbers.data(), numbers);
  }

  /// Writes the first `count` numbers, each less `offset`, in whole vectors.
  void write(std::int64_t* numbers, int count, int offset) const {
    std::array<Words, 64> matrix;
    unslice(matrix);
    for (int at = 0; at < count; at += lanes) store(numbers + at, matrix[at / lanes] - static_cast<Word>(offset));
  }

 private:
  /// A full adder: adds two planes to a digit, and gives the carry.
  OTHORRO_INLINE static Plane add_two(Plane& digit, Plane a, Plane b) {
    const Plane carry = majority(digit, b, a);
    digit = xor3(a, b, digit);
    return carry;
  }

  /// A ripple-carry adder, for term << shift. The sum must fit.
  OTHORRO_INLINE void add(const SlicedNumber& term, int shift, Plane where, Plane carry) {
    for (int digit = shift; digit < length_; ++digit) {
      const Plane added = digit - shift < term.length_ ? term.digits_[digit - shift] & where : Plane{};
      carry = add_two(digits_[digit], carry, added);
    }
    assert(!any(carry));
  }

  /// Enough for three terms of the greatest weight, on the largest board.
  std::array<Plane, std::bit_width(2U * 3 * max_weight * max_size * max_size)> digits_;
  int length_;
};

}  // namespace othorro::OTHORRO_ISA
