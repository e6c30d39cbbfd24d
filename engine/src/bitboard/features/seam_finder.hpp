// Whether the run of discs at the seam of a torus can be flipped, for both sides at once.
//
// The seam lies between a line's last square and its first. The run there is anchored, for whichever side does not own
// it, if the unbroken stretch of discs round the seam has both colours, or if the line has only one gap.
//
//   | O O . . X . X O |   anchored: the stretch X O O O has both colours
//   | O O . . X . . O |   not anchored
//   | O O O O . O O O |   anchored: a ring
#pragma once

#include "bitboard/simd/vectors.hpp"

namespace othorro::OTHORRO_ISA {

/// Each bit of a Vector stands for another line. pass() must be given the squares of those lines in order.
template <class Vector>
class SeamFinder {
 public:
  /// It takes the mover's discs on the first square and on the last.
  OTHORRO_INLINE SeamFinder(Vector first, Vector last) : is_movers_(first | last) {}

  OTHORRO_INLINE void pass(Vector mover, Vector other) {
    const Vector of_other_colour = select(is_movers_, other, mover);
    first_is_mixed_ = or_and(first_is_mixed_, no_gap_yet_, of_other_colour);
    // The first gap counts as a change of colour: a stretch from it to the seam leaves no second gap.
    latest_is_mixed_ = or_and(of_other_colour | no_gap_yet_, mover | other, latest_is_mixed_);
    no_gap_yet_ = and_or(no_gap_yet_, mover, other);
  }

  [[nodiscard]] OTHORRO_INLINE Vector is_anchored() const { return first_is_mixed_ | latest_is_mixed_; }

 private:
  Vector is_movers_;  ///< Whether the mover has a disc at the seam.
  Vector no_gap_yet_ = ~Vector{};
  Vector first_is_mixed_{};   ///< Of the stretch that starts on the first square,
  Vector latest_is_mixed_{};  ///< and of the one that has just been passed.
};

}  // namespace othorro::OTHORRO_ISA
