// The rows, columns and diagonals that a bit-sliced batch has to visit.
#pragma once

#include "bitboard/simd/vectors.hpp"

namespace othorro::OTHORRO_ISA {

enum Axis : std::uint8_t { along_rows, along_columns, along_diagonals, along_anti_diagonals };

/// A line is given as the byte offsets of its cells, in order. A diagonal that goes round a torus is two lines of a
/// flat board.
class SlicedLines {
 public:
  /// Lines of one length, which lie end to end in `offsets`.
  struct Group {
    int length;
    std::vector<std::uint32_t> offsets;
  };

  /// Up to this size every line is visited, because finding the lines that can be skipped costs more than it saves.
  static constexpr int largest_whole_board = 12;

  SlicedLines(int size, Topology topology, int cell_bytes) : size_(size), topology_(topology), cell_bytes_(cell_bytes) {
    for (int axis = 0; axis < 4; ++axis) list_lines(static_cast<Axis>(axis), low_bits(size));
  }

  /// The distance in cells from one row to the next. It is padded so that the step along a column or a diagonal is not
  /// a multiple of 8, which would map the whole line to a few sets of the cache.
  [[nodiscard]] int pitch() const { return size_ <= 8 || (size_ + 1) % 8 > 2 ? size_ : (size_ + 1) / 8 * 8 + 2; }

  /// Keeps only the lines that pass within two squares of a disc: two plies cannot reach further.
  void keep_near(const std::array<Word, max_size>& discs_by_row) {
    std::array<Word, 4> near{};
    for (int row = 0; row < size_; ++row) {
      const Word discs = discs_by_row[row];
      near[along_rows] |= Word{discs != 0} << row;
      near[along_columns] |= discs;
      near[along_diagonals] |= rotate(discs, size_ - row);
      near[along_anti_diagonals] |= rotate(discs, row);
    }
    for (int axis = 0; axis < 4; ++axis) {
      // One diagonal step can cross two diagonals of the other direction, so two plies reach four of them.
      const int reach = axis < along_diagonals ? 2 : 4;
      Word lines = near[axis];
      for (int step = 0; step < reach; ++step) lines |= rotate(lines, 1) | rotate(lines, size_ - 1);
      if (lines != listed_[axis]) list_lines(static_cast<Axis>(axis), lines);
    }
  }

  [[nodiscard]] const std::vector<Group>& groups(Axis axis) const { return groups_[axis]; }
  /// A bit for each row that is kept.
  [[nodiscard]] Word rows() const { return listed_[along_rows]; }

 private:
  [[nodiscard]] Word rotate(Word lines, int up) const {
    return (lines << (up & 63) | lines >> ((size_ - up) & 63)) & low_bits(size_);
  }

  /// `lines` has a bit for each row, or else for each column in which a line crosses row 0.
  [[gnu::noinline]] void list_lines(Axis axis, Word lines) {
    for (Group& group : groups_[axis]) group.offsets.clear();
    for (listed_[axis] = lines; lines != 0; lines &= lines - 1) {
      const int line = std::countr_zero(lines);
      const int steps_to_the_edge = axis == along_diagonals ? size_ - line : line + 1;
      const bool is_cut = topology_ == Topology::flat && axis >= along_diagonals;
      add_line(axis, line, 0, is_cut ? steps_to_the_edge : size_);
      if (is_cut) add_line(axis, line, steps_to_the_edge, size_);
    }
  }

  void add_line(Axis axis, int line, int first_step, int end_step) {
    const int length = end_step - first_step;
    if (length < 3 && length < size_) return;  // Too short for a capture.
    std::size_t group = 0;
    while (group < groups_[axis].size() && groups_[axis][group].length != length) ++group;
    if (group == groups_[axis].size()) groups_[axis].push_back({length, {}});

    std::vector<std::uint32_t>& offsets = groups_[axis][group].offsets;
    offsets.reserve(length * (length == size_ ? size_ : 2));
    const int slant = axis == along_columns ? 0 : axis == along_diagonals ? 1 : size_ - 1;
    for (int step = first_step, column = (line + step * slant) % size_; step < end_step; ++step) {
      offsets.push_back(cell_bytes_ * (axis == along_rows ? line * pitch() + step : step * pitch() + column));
      column += column + slant < size_ ? slant : slant - size_;
    }
  }

  int size_;
  Topology topology_;
  int cell_bytes_;
  std::array<Word, 4> listed_{};
  std::array<std::vector<Group>, 4> groups_;
};

}  // namespace othorro::OTHORRO_ISA
