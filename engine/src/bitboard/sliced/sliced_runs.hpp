// Follows runs of discs along one line of a bit-sliced batch.
#pragma once

#include "bitboard/features/seam_finder.hpp"
#include "bitboard/sliced/sliced_numbers.hpp"

namespace othorro::OTHORRO_ISA {

/// Stands for a length that is known only at run time.
inline constexpr int any_length = 0;

/// Each function is given the line as functions from a square's number to its plane. On a torus, the seam lies between
/// the last square and the first.
template <int Length, Topology Geometry>
class SlicedRuns {
 public:
  // A run of opposing discs is anchored if a disc of the mover lies next to it. A plane for each border between two
  // squares says whether such a run has got as far as that.
  //
  //   square        0   1   2   3   4   5
  //               | o | . | . | M | o | o |        M is the mover's, and o opposing.
  //   first lap                   >   >   >        It finds only that the run at the seam is anchored,
  //   forwards    >   >               >   >        and a lap each way carries the runs on from there.
  //   backwards   <               <   <            Square 1 is a move.
  //
  // A ring is a line whose only gap is the move. Its run counts as anchored at the seam.

  /// The anchored runs at the two borders of a square.
  struct Borders {
    Plane forward_in;
    Plane forward_out;
    Plane backward_in;
    Plane backward_out;

    /// The positions in which an anchored run covers the square.
    [[nodiscard]] OTHORRO_INLINE Plane covered() const { return forward_out | backward_out; }
    /// Adds to `known` the positions in which an anchored run ends next to the square or covers it.
    [[nodiscard]] OTHORRO_INLINE Plane add_reached(Plane known) const { return or3(forward_in, backward_in, known); }
  };

  /// Calls visit(i, borders) for each square, the last first, so that only the forward runs have to wait in registers.
  template <class Mover, class Other, class Visit>
  OTHORRO_INLINE static void follow_anchored(int length, const Mover& read_mover, const Other& read_other,
                                             const Visit& visit) {
    const auto mover = kept(read_mover);
    const auto other = kept(read_other);
    follow_from_seam(length, wraps ? is_anchored_at_seam(length, mover, other) : Plane{}, mover, other, visit);
  }

  /// The same, and then `visit_threats` with the runs that the other side anchors. One first lap serves both.
  template <class Mover, class Other, class Visit, class VisitThreats>
  OTHORRO_INLINE static void follow_anchored(int length, const Mover& read_mover, const Other& read_other,
                                             const Visit& visit, const VisitThreats& visit_threats) {
    const auto mover = kept(read_mover);
    const auto other = kept(read_other);
    SeamFinder<Plane> finder(mover(0), mover(length - 1));
#pragma GCC unroll 12
    for (int at = 0; at < length; ++at) finder.pass(mover(at), other(at));
    const Plane seam = wraps ? finder.is_anchored() : Plane{};
    follow_from_seam(length, seam, mover, other, visit);
    follow_from_seam(length, seam, other, mover, visit_threats);
  }

  // A flood fill, from at most one square of the line, through those that are `open`. It goes forwards, then backwards,
  // and then, if it has come to the seam, inwards from both ends.
  //
  //   square        0   1   2   3   4   5
  //               | o | . | . | o | S | o |        S is the start, and o open.
  //   forwards                      *   *
  //   backwards                 *   *   *
  //   inwards       *           *   *   *

  /// Calls visit(i, plane) for each square, with the positions in which the fill reaches square i or starts there. It
  /// calls start(i) once for each square, in order.
  template <class Start, class Open, class Visit>
  OTHORRO_INLINE static void flood(int length, const Start& start, const Open& read_open, const Visit& visit) {
    const auto open = kept(read_open);
    const int last = length - 1;
    std::array<Plane, room> reached;
    reached[0] = start(0);
#pragma GCC unroll 12
    for (int at = 1; at <= last; ++at) reached[at] = or_and(start(at), open(at), reached[at - 1]);
#pragma GCC unroll 12
    for (int at = last - 1; at >= 0; --at) reached[at] = or_and(reached[at], open(at), reached[at + 1]);

    if constexpr (wraps) {
      // A longer run from the seam would be next to the start, and is filled already.
      const int longest = length - 2;
      Plane from_first = reached[last], from_last = reached[0];
#pragma GCC unroll 12
      for (int step = 0; step < longest; ++step) {
        reached[step] |= from_first &= open(step);
        reached[last - step] |= from_last &= open(last - step);
      }
    }
#pragma GCC unroll 12
    for (int at = 0; at <= last; ++at) visit(at, reached[at]);
  }

 private:
  static constexpr bool wraps = Geometry == Topology::torus;
  static constexpr int room = Length == any_length ? max_size : Length;

  /// Each plane is read up to four times. AVX-512 has the registers to keep them; a store in a visit would otherwise
  /// force the compiler to load them again.
  template <class Read>
  OTHORRO_INLINE static auto kept(const Read& read) {
    if constexpr (lanes == 8 && Length != any_length) {
      std::array<Plane, Length> planes;
#pragma GCC unroll 12
      for (int at = 0; at < Length; ++at) planes[at] = read(at);
      return [planes](int at) { return planes[at]; };
    } else {
      return read;
    }
  }

  template <class Own, class Opposing, class Visit>
  OTHORRO_INLINE static void follow_from_seam(int length, Plane seam, const Own& own, const Opposing& opposing,
                                              const Visit& visit) {
    const int last = length - 1;
    Plane backward = seam & opposing(0);

    std::array<Plane, room + 1> forwards;
    forwards[0] = seam & opposing(last);
    forwards[1] = backward;
#pragma GCC unroll 12
    for (int at = 1; at <= last; ++at) forwards[at + 1] = and_or(opposing(at), own(at - 1), forwards[at]);

    const auto visit_backwards = [&](int at, Plane next) {
      visit(at, Borders{forwards[at], forwards[at + 1], backward, next});
      backward = next;
    };
    visit_backwards(last, forwards[0]);
#pragma GCC unroll 12
    for (int at = last - 1; at >= 0; --at) visit_backwards(at, and_or(opposing(at), own(at + 1), backward));
  }

  /// Whether, going either way from the seam, the first square that is not opposing is the mover's, or the line is a
  /// ring. For one side, this is quicker than a SeamFinder.
  template <class Mover, class Other>
  OTHORRO_INLINE static Plane is_anchored_at_seam(int length, const Mover& mover, const Other& other) {
    const int last = length - 1;
    Plane forward = mover(1), backward = mover(last - 1);
#pragma GCC unroll 12
    for (int at = 2; at <= last; ++at) {
      forward = or_and(mover(at), other(at), forward);
      backward = or_and(mover(last - at), other(last - at), backward);
    }
    // A ring has one gap at most. The squares are taken two at a time.
    Plane no_gap = other(0), is_ring = ~Plane{};
#pragma GCC unroll 6
    for (int at = 1; at < last; at += 2) {
      is_ring &= majority(other(at), other(at + 1), no_gap);
      no_gap = and3(other(at), other(at + 1), no_gap);
    }
    if (length % 2 == 0) is_ring = and_or(is_ring, no_gap, other(last));
    return or3(forward, backward, is_ring);
  }
};

}  // namespace othorro::OTHORRO_ISA
