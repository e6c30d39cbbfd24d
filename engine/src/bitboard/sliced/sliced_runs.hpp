// Follows runs of discs along one line of a bit-sliced batch.
#pragma once

#include "bitboard/sliced/sliced_numbers.hpp"

namespace othorro::OTHORRO_ISA {

/// Stands for a length that is known only at run time.
inline constexpr int any_length = 0;

// A run starts next to a square of `from`, and goes on for as long as the squares are `through`. forward[i] and
// backward[i] say whether one has got as far as border i, which lies just before square i.
//
//   square        0   1   2   3   4          F is `from`, and t is `through`.
//               | t | . | F | t | t |
//   border      0   1   2   3   4   5        On a torus, borders 0 and 5 are the same one: the seam.
//   first lap                   >   >        It finds only that a run reaches the seam,
//   second lap  >   >           >   >        and this lap carries the run on from there. Square 1 is a move.
//
// A ring is a line whose only gap is the move. It has no `from`, so a run is made to start at the seam instead. That
// run goes on to the gap, which is then found like any other move.
//
//               | t | t | . | t | t |
//   second lap  >   >   >
template <int Length, Topology Geometry>
class SlicedRuns {
 public:
  static constexpr bool wraps = Geometry == Topology::torus;

  /// `from(i)` and `through(i)` give the planes of square i. `ring` starts a run forwards at the seam.
  template <class From, class Through>
  OTHORRO_INLINE SlicedRuns(int length, const From& from, const Through& through, Plane ring) {
    const int last = length - 1;
    Plane forward{}, backward{};
    const auto step = [&](int at) {
      forward = and_or(through(at), from(at - 1), forward);
      backward = and_or(through(last - at), from(last - at + 1), backward);
    };
    if constexpr (wraps) {
#pragma GCC unroll 12
      for (int at = 1; at <= last; ++at) step(at);
      forward |= ring;
    }
    forward_[0] = forward;
    backward_[length] = backward;
    if constexpr (wraps) {
      forward = and_or(through(0), from(last), forward);
      backward = and_or(through(last), from(0), backward);
    }
    forward_[1] = forward;
    backward_[last] = backward;
#pragma GCC unroll 12
    for (int at = 1; at <= last; ++at) {
      step(at);
      forward_[at + 1] = forward;
      backward_[last - at] = backward;
    }
  }

  /// `known`, and the positions in which a run covers the square, or one ends next to it or covers it.
  [[nodiscard]] OTHORRO_INLINE Plane add_covered(Plane known, int at) const {
    return or3(forward_[at + 1], backward_[at], known);
  }
  [[nodiscard]] OTHORRO_INLINE Plane add_reached(Plane known, int at) const {
    return or3(forward_[at], backward_[at + 1], known);
  }

  /// The positions in which all of the line but at most one square is `through`.
  template <class Through>
  OTHORRO_INLINE static Plane rings(int length, const Through& through) {
    if constexpr (!wraps) return Plane{};
    Plane no_gap = through(0);
    Plane one_at_most = ~Plane{};
#pragma GCC unroll 6
    for (int at = 1; at + 1 < length; at += 2) {
      one_at_most &= majority(through(at), through(at + 1), no_gap);
      no_gap = and3(through(at), through(at + 1), no_gap);
    }
    return length % 2 == 0 ? and_or(one_at_most, through(length - 1), no_gap) : one_at_most;
  }

 private:
  static constexpr int borders = (Length == any_length ? max_size : Length) + 1;

  std::array<Plane, borders> forward_;
  std::array<Plane, borders> backward_;
};

}  // namespace othorro::OTHORRO_ISA
