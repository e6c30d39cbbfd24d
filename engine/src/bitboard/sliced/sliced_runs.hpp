// Follows runs of discs along one line of a bit-sliced batch.
#pragma once

#include "bitboard/sliced/sliced_numbers.hpp"

namespace othorro::OTHORRO_ISA {

/// Stands for a length that is known only at run time.
inline constexpr int any_length = 0;

// A run starts next to a square of `from`, and goes on for as long as the squares are `through`. A plane for each
// border between two squares says whether a run has got as far as that. Going forwards:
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
struct SlicedRuns {
  static constexpr bool wraps = Geometry == Topology::torus;

  /// The runs at the two borders of a square.
  struct Borders {
    Plane forward_in;
    Plane forward_out;
    Plane backward_in;
    Plane backward_out;

    /// `known`, and the positions in which a run covers the square.
    [[nodiscard]] OTHORRO_INLINE Plane add_covered(Plane known) const { return or3(forward_out, backward_out, known); }
    /// `known`, and those in which one ends next to the square or covers it.
    [[nodiscard]] OTHORRO_INLINE Plane add_reached(Plane known) const { return or3(forward_in, backward_in, known); }
  };

  /// `from(i)` and `through(i)` give the planes of square i, and `ring` starts a run forwards at the seam. It calls
  /// visit(i, borders) for each square, the last first, so that only the forward runs have to wait in registers.
  template <class From, class Through, class Visit>
  OTHORRO_INLINE static void follow(int length, const From& read_from, const Through& read_through, Plane ring,
                                    const Visit& visit) {
    // Each plane is read four times. AVX-512 has the registers to keep them; a store in `visit` would otherwise force
    // the compiler to load them again.
    constexpr bool kept = lanes == 8 && Length != any_length;
    std::array<Plane, kept ? Length : 1> kept_from, kept_through;
    if constexpr (kept) {
#pragma GCC unroll 12
      for (int at = 0; at < Length; ++at) kept_from[at] = read_from(at), kept_through[at] = read_through(at);
    }
    const auto from = [&](int at) { return kept ? kept_from[at] : read_from(at); };
    const auto through = [&](int at) { return kept ? kept_through[at] : read_through(at); };

    const int last = length - 1;
    Plane forward{}, backward{};
    if constexpr (wraps) {
#pragma GCC unroll 12
      for (int at = 1; at <= last; ++at) {
        forward = and_or(through(at), from(at - 1), forward);
        backward = and_or(through(last - at), from(last - at + 1), backward);
      }
      forward |= ring;
    }

    std::array<Plane, (Length == any_length ? max_size : Length) + 1> forwards;
    forwards[0] = forward;
    forwards[1] = forward = wraps ? and_or(through(0), from(last), forward) : Plane{};
#pragma GCC unroll 12
    for (int at = 1; at <= last; ++at) forwards[at + 1] = forward = and_or(through(at), from(at - 1), forward);

    const auto visit_backwards = [&](int at, Plane next) {
      visit(at, Borders{forwards[at], forwards[at + 1], backward, next});
      backward = next;
    };
    visit_backwards(last, wraps ? and_or(through(last), from(0), backward) : Plane{});
#pragma GCC unroll 12
    for (int at = last - 1; at >= 0; --at) visit_backwards(at, and_or(through(at), from(at + 1), backward));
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
};

}  // namespace othorro::OTHORRO_ISA
