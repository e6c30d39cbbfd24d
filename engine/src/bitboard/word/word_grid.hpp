// An NxN torus in one word, as the Grid of bitboard/features/torus_forecast.hpp.
#pragma once

#include "bitboard/features/torus_forecast.hpp"
#include "bitboard/word/word_rules.hpp"

namespace othorro::OTHORRO_ISA {

/// Its loops are unrolled, so that every step is a constant.
template <int N>
struct WordGrid {
  using Plane = std::array<Words, 1>;

  static constexpr int size() { return N; }
  OTHORRO_INLINE static Words squares() { return broadcast(first_column * low_bits(N) & low_bits(8 * N)); }

  template <class Visit>
  OTHORRO_INLINE static void for_each_row(const Visit& visit) {
    visit(0);
  }
  template <std::size_t Count = 8, class Visit>
  OTHORRO_INLINE static void for_each_direction(const Visit& visit) {
    if constexpr (Count > 1) for_each_direction<Count - 1>(visit);
    visit(directions[Count - 1]);
  }
  template <class Visit>
  OTHORRO_INLINE static void for_each_axis(const Visit& visit) {
    for_each_direction<4>(visit);
  }

  OTHORRO_INLINE static Words at(const Plane& plane, int /*row*/, Step step) {
    const int down = (step.down + N) % N, right = (step.right + N) % N;
    Words x = plane[0];
    if (down != 0) x = x >> (8 * down) | x << (8 * (N - down));
    if (right != 0) x = select(broadcast(first_column * low_bits(N - right)), x >> right, x << (N - right));
    return N == 8 ? x : x & squares();
  }

  OTHORRO_INLINE static Words count_common(const Plane& a, const Plane& b) { return count_bits(a[0] & b[0]); }
};

}  // namespace othorro::OTHORRO_ISA
