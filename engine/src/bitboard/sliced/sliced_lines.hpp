// The rows, columns and diagonals that a bit-sliced batch has to visit.
#pragma once

#include "bitboard/simd/vectors.hpp"

namespace othorro::OTHORRO_ISA {

/// Stands for a size that is known only at run time.
inline constexpr int any_size = 0;

/// Axis 0 is the rows, 1 the columns, 2 the diagonals and 3 the anti-diagonals. A line is given as the byte offsets of
/// its cells, in order round the torus.
template <int N>
class SlicedLines {
 public:
  SlicedLines(int size, int cell_bytes) : size_(size), offsets_(4 * size * size) {
    auto next = offsets_.begin();
    for (int axis = 0; axis < 4; ++axis) {
      for (int line = 0; line < size; ++line) {
        for (int step = 0; step < size; ++step) {
          const int column = axis == 1 ? line : axis == 2 ? line + step : line + size - step;
          *next++ = cell_bytes * (axis == 0 ? line * pitch() + step : step * pitch() + column % size);
        }
      }
    }
  }

  [[nodiscard]] int size() const { return N == any_size ? size_ : N; }

  /// Cells from one row to the next. If a column or a diagonal went by a multiple of 8, it would crowd into a few sets
  /// of the cache.
  [[nodiscard]] int pitch() const { return size() <= 8 || (size() + 1) % 8 > 2 ? size() : (size() + 1) / 8 * 8 + 2; }

  /// On a large board, keeps only the lines that pass within two squares of a disc: two plies cannot reach further.
  template <class HasDisc>
  void choose(const HasDisc& has_disc) {
    if constexpr (N == any_size) {
      std::array<Word, 4> near{};
      for (int row = 0; row < size_; ++row) {
        Word discs = 0;
        for (int column = 0; column < size_; ++column) discs |= Word{has_disc(row, column)} << column;
        near[0] |= Word{discs != 0} << row;
        near[1] |= discs;
        near[2] |= rotate(discs, size_ - row);
        near[3] |= rotate(discs, row);
      }
      for (int axis = 0; axis < 4; ++axis) {
        Word lines = near[axis];
        for (int step = 0; step < (axis < 2 ? 2 : 4); ++step) lines |= rotate(lines, 1) | rotate(lines, size_ - 1);
        for (counts_[axis] = 0; lines != 0; lines &= lines - 1)
          chosen_[axis][counts_[axis]++] = std::countr_zero(lines);
      }
    }
  }

  /// The number of chosen lines, and then one of them.
  [[nodiscard]] int count(int axis) const { return N == any_size ? counts_[axis] : N; }
  [[nodiscard]] int line(int axis, int index) const { return N == any_size ? chosen_[axis][index] : index; }
  [[nodiscard]] const std::uint32_t* offsets(int axis, int index) const {
    return &offsets_[(axis * size() + line(axis, index)) * size()];
  }

 private:
  [[nodiscard]] Word rotate(Word lines, int up) const {
    return (lines << (up & 63) | lines >> ((size_ - up) & 63)) & low_bits(size_);
  }

  int size_;
  std::vector<std::uint32_t> offsets_;
  std::array<int, 4> counts_{};
  std::array<std::array<int, max_size>, 4> chosen_{};
};

}  // namespace othorro::OTHORRO_ISA
