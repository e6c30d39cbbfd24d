// Bit-sliced arithmetic. A plane is a vector that holds one bit for each of several hundred positions.
#pragma once

#include "bitboard/simd/vectors.hpp"

namespace othorro::OTHORRO_ISA {

using Plane = Words;

/// The number of positions in a plane.
inline constexpr int plane_width = 64 * lanes;

template <int Half>
OTHORRO_INLINE void swap_blocks(Words& low, Words& high) {
  const Words keep = broadcast(~Word{0} / ((Word{1} << Half) + 1));
  const Words from_high = high << Half;
  high = select(keep, low >> Half, high);
  low = select(keep, low, from_high);
}

/// Three of the six rounds of a transposition, on eight vectors at a time so that they stay in registers.
template <int Gap>
OTHORRO_INLINE void transpose_eights(std::array<Words, 64>& matrix) {
  for (int group = 0; group < 8; ++group) {
    Words* rows = &matrix[group * 8 / Gap];
    for (const int at : {0, 1, 2, 3}) swap_blocks<4 * Gap>(rows[at * Gap], rows[(at + 4) * Gap]);
    for (const int at : {0, 1, 4, 5}) swap_blocks<2 * Gap>(rows[at * Gap], rows[(at + 2) * Gap]);
    for (const int at : {0, 2, 4, 6}) swap_blocks<Gap>(rows[at * Gap], rows[(at + 1) * Gap]);
  }
}

/// In each lane, bit j of matrix[i] changes places with bit i of matrix[j]. This turns a word for each position into
/// a plane for each bit, and back.
[[gnu::noinline]] inline void transpose(std::array<Words, 64>& matrix) {
  transpose_eights<8>(matrix);
  transpose_eights<1>(matrix);
}

/// An unsigned number for each position: a plane for each binary digit, the least first.
class SlicedNumber {
 public:
  /// Zero, with room for numbers up to `largest`.
  explicit SlicedNumber(unsigned largest) : length_(std::bit_width(largest)) {
    for (int digit = 0; digit < length_; ++digit) digits_[digit] = Plane{};
  }

  /// How many of the planes have each position's bit. They are used up.
  [[gnu::noinline]] SlicedNumber(Plane* planes, int count) : length_(0) {
    // A chain of full adders leaves one digit, and half as many carries to count for the next.
    for (; count > 0; count /= 2) {
      Plane sum = count % 2 != 0 ? planes[count - 1] : Plane{};
      for (int pair = 0; pair < count / 2; ++pair) {
        const Plane a = planes[2 * pair];
        const Plane b = planes[2 * pair + 1];
        planes[pair] = majority(sum, a, b);
        sum = xor3(sum, a, b);
      }
      digits_[length_++] = sum;
    }
  }

  [[nodiscard]] Plane nonzero() const {
    Plane result{};
    for (int digit = 0; digit < length_; ++digit) result |= digits_[digit];
    return result;
  }

  /// Adds max(term, 1) for the positions in `where`.
  void add_at_least_one(const SlicedNumber& term, Plane where) {
    Plane carry = where & ~term.nonzero();
    for (int digit = 0; digit < length_; ++digit) {
      const Plane added = digit < term.length_ ? term.digits_[digit] & where : Plane{};
      const Plane next = majority(carry, digits_[digit], added);
      digits_[digit] = xor3(carry, digits_[digit], added);
      carry = next;
    }
  }

  /// Becomes max(*this, rival) for the positions in `where`. Both have the same length.
  void raise_to(const SlicedNumber& rival, Plane where) {
    Plane higher{};
    for (int digit = 0; digit < length_; ++digit) higher = majority(higher, rival.digits_[digit], ~digits_[digit]);
    higher &= where;
    for (int digit = 0; digit < length_; ++digit) digits_[digit] = select(higher, rival.digits_[digit], digits_[digit]);
  }

  /// Writes the first `count` numbers, each less `offset`, in whole vectors.
  [[gnu::noinline]] void write(std::int64_t* numbers, int count, int offset) const {
    std::array<Words, 64> matrix{};
    for (int digit = 0; digit < length_; ++digit) matrix[digit] = digits_[digit];
    transpose(matrix);
    for (int at = 0; at < count; at += lanes) store(numbers + at, matrix[at / lanes] - static_cast<Word>(offset));
  }

 private:
  std::array<Plane, 25> digits_;  // Enough for 4096 moves with 4096 replies each.
  int length_;
};

}  // namespace othorro::OTHORRO_ISA
