// A torus with a vector for each row, as the Grid of bitboard/features/torus_forecast.hpp.
#pragma once

#include "bitboard/features/torus_forecast.hpp"
#include "bitboard/rows/row_line.hpp"

namespace othorro::OTHORRO_ISA {

template <int Stride>
class RowGrid {
  using Layout = RowLanes<Stride>;
  using Lanes = typename Layout::Lanes;

 public:
  using Plane = typename Layout::Rows;

  OTHORRO_INLINE explicit RowGrid(int size) : line_(size) {}

  [[nodiscard]] OTHORRO_INLINE int size() const { return line_.size; }
  [[nodiscard]] OTHORRO_INLINE Lanes squares() const { return line_.squares; }

  template <class Visit>
  OTHORRO_INLINE void for_each_row(const Visit& visit) const {
    int row = 0;
    do {
      visit(row);
    } while (++row < size());
  }
  template <class Visit>
  OTHORRO_INLINE static void for_each_direction(const Visit& visit, int count = 8) {
#pragma GCC unroll 1
    for (int direction = 0; direction < count; ++direction) visit(directions[direction]);
  }
  template <class Visit>
  OTHORRO_INLINE static void for_each_axis(const Visit& visit) {
    for_each_direction(visit, 4);
  }

  [[nodiscard]] OTHORRO_INLINE Lanes at(const Plane& plane, int row, Step step) const {
    const int below = row + forwards(step.down);
    return line_.rotate_down(plane[below < size() ? below : below - size()], forwards(step.right));
  }

  [[nodiscard, gnu::noinline]] Lanes count_common(const Plane& a, const Plane& b) const {
    return Layout::count(size(), [&](int row) { return a[row] & b[row]; });
  }

 private:
  /// The same distance round the torus, from 0 to the size less 1.
  [[nodiscard]] OTHORRO_INLINE int forwards(int distance) const { return distance < 0 ? distance + size() : distance; }

  RowLine<Stride, Topology::torus> line_;
};

}  // namespace othorro::OTHORRO_ISA
