// Runs along a line whose squares are the adjacent bits of a lane: a row, or another line that was gathered into one.
#pragma once

#include "bitboard/rows/row_lanes.hpp"

namespace othorro::OTHORRO_ISA {

/// "Up" is towards the higher bits. On a torus the highest square and the lowest meet, at the seam. The arguments of
/// every function have no bit outside the line, and `from` and `through` have none in common.
template <int Stride, Topology Geometry>
struct RowLine {
  using Layout = RowLanes<Stride>;
  using Lanes = typename Layout::Lanes;
  static constexpr bool wraps = Geometry == Topology::torus;

  OTHORRO_INLINE explicit RowLine(int length)
      : squares(Layout::all(low_bits(length))), highest(Layout::all(Word{1} << (length - 1))), size(length) {}

  /// These rotations wrap round the seam on a flat board too. `by` is 0 to `size`.
  [[nodiscard]] OTHORRO_INLINE Lanes rotate_up(Lanes x, int by) const {
    return and_or(squares, x << (by & (Stride - 1)), x >> ((size - by) & (Stride - 1)));
  }
  [[nodiscard]] OTHORRO_INLINE Lanes rotate_down(Lanes x, int by) const { return rotate_up(x, size - by); }

  /// Moves each bit to the next square. On a flat board, a bit may leave the line.
  [[nodiscard]] OTHORRO_INLINE Lanes step_up(Lanes x) const { return wraps ? rotate_up(x, 1) : x << 1; }
  [[nodiscard]] OTHORRO_INLINE Lanes step_down(Lanes x) const { return wraps ? rotate_down(x, 1) : x >> 1; }

  /// The runs of `through` that start just above a square of `from`. Adding a run's lowest bit carries through all of
  /// it.
  [[nodiscard]] OTHORRO_INLINE Lanes runs_up(Lanes from, Lanes through) const {
    Lanes starts = from << 1;
    // A run crosses the seam if the highest square that is not `through` is one of `from`.
    if constexpr (wraps) starts = if_greater(from, and_neither(squares, from, through), starts | 1, starts);
    return through & ~(through + (starts & through));
  }

  /// The runs of `through` that start just below a square of `from`.
  [[nodiscard]] OTHORRO_INLINE Lanes runs_down(Lanes from, Lanes through) const {
    Lanes starts = from >> 1;
    // A run crosses the seam if the lowest square that is not `through`, which adding 1 finds, is one of `from`.
    if constexpr (wraps) starts |= Layout::where_any((through + 1) & from, highest);
    return fill_down(starts & through, through);
  }

  /// For the mover and for the other side, the squares from which it would flip a run. Only the bits of empty squares
  /// mean anything. A stretch of discs that has both colours is a move at each end, for the side that does not own that
  /// end.
  ///
  ///   . O O X . X X . O X O .      The stretch in the middle has one colour, so it gives no move.
  ///   X       O     X       X
  [[nodiscard]] OTHORRO_INLINE std::array<Lanes, 2> captures(Lanes mover, Lanes other) const {
    const Lanes discs = mover | other;
    const Lanes above_mover = step_up(mover), above_other = step_up(other);
    Lanes changes = or_and(mover & above_other, other, above_mover);  // Of colour, from the disc below.
    Lanes above_mixed = discs + changes;  // A stretch with any change carries into the square above it.
    if constexpr (wraps) {
      above_mixed = if_greater(discs, above_mixed & squares, above_mixed + 1, above_mixed);  // Across the seam.
      const Lanes gaps = squares ^ discs;
      above_mixed |= gaps ^ Layout::where_any(gaps & (gaps - 1), gaps);  // A line's only gap closes a ring.
      changes = or_and(changes, discs, Layout::where_any(changes & ~(discs + 1), highest));  // Across the seam.
    }
    const Lanes mixed_ends = fill_down(changes, discs);
    return {or_and(step_down(mixed_ends & other), above_mixed, above_other),
            or_and(step_down(mixed_ends & mover), above_mixed, above_mover)};
  }

  /// A run from the move flips if the square after it is the mover's. The new disc counts as the mover's, so a ring
  /// needs no special case.
  [[nodiscard]] OTHORRO_INLINE Lanes flips(Lanes mover, Lanes other, Lanes move) const {
    const Lanes ends = mover | move;
    const Lanes up = runs_up(move, other);
    const Lanes down = runs_down(move, other);
    return Layout::where_any(step_up(up) & ends, up) | Layout::where_any(step_down(down) & ends, down);
  }

  /// No carry goes down, so this is a Kogge-Stone fill.
  [[nodiscard]] OTHORRO_INLINE static Lanes fill_down(Lanes filled, Lanes through) {
#pragma GCC unroll 6
    for (int reach = 1; reach < Stride; reach *= 2) {
      filled = or_and(filled, through, filled >> reach);
      through &= through >> reach;
    }
    return filled;
  }

  Lanes squares;
  Lanes highest;
  int size;
};

}  // namespace othorro::OTHORRO_ISA
