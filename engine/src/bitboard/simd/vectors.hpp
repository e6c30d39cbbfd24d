// Vector helpers that are the same on every instruction set.
#pragma once

#include "bitboard/simd/prelude.hpp"

#define OTHORRO_INLINE [[gnu::always_inline]] inline

namespace othorro::OTHORRO_ISA {

inline constexpr int lanes = sizeof(Words) / sizeof(Word);
static_assert(lanes <= max_lanes<8>);

/// A vector as wide as Words, with lanes of another type.
template <class Lane>
struct VectorOf {
  // NOLINTNEXTLINE(modernize-use-using): GCC drops the attribute from an alias.
  typedef Lane Type __attribute__((vector_size(sizeof(Words))));
};

template <class Vector = Words>
OTHORRO_INLINE Vector load(const void* from) {
  Vector vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}

template <class Vector>
OTHORRO_INLINE void store(void* to, Vector vector) {
  std::memcpy(to, &vector, sizeof vector);
}

OTHORRO_INLINE Words broadcast(Word word) { return Words{} + word; }

OTHORRO_INLINE Words lane_numbers() {
  Words numbers{};
  for (int lane = 0; lane < lanes; ++lane) numbers[lane] = lane;
  return numbers;
}

OTHORRO_INLINE Words count_bits(Words x) { return sum_bytes(count_in_bytes(x)); }

OTHORRO_INLINE Word sum_lanes(Words x) {
  Word sum = 0;
  for (int lane = 0; lane < lanes; ++lane) sum += x[lane];
  return sum;
}

/// The lowest set bit's index, in a lane that has one.
OTHORRO_INLINE Words first_square(Words squares) { return count_bits((squares - 1) & ~squares) & 63; }

/// A bit for each of the first `positions` lanes.
OTHORRO_INLINE unsigned lanes_in_use(int positions) { return (1U << std::min(positions, lanes)) - 1; }

/// The number of lanes in such a set. The portable build may have no instruction to count bits.
OTHORRO_INLINE int count_lanes(unsigned chosen) {
  return lanes == 2 ? static_cast<int>(chosen - chosen / 2) : std::popcount(chosen);
}

// The kernels call these two in place of `?:`, because tools/prover runs them on a class, which cannot overload it.

/// `value` in the lanes where `test` is not 0, and 0 in the others.
template <class Vector>
OTHORRO_INLINE Vector where_nonzero(Vector test, Vector value) {
  return test != 0 ? value : Vector{};
}

/// `then` in the lanes where `a` is greater than `b`, and `otherwise` in the others.
template <class Vector>
OTHORRO_INLINE Vector if_greater(Vector a, Vector b, Vector then, Vector otherwise) {
  return a > b ? then : otherwise;
}

// Functions of three vectors, which are one instruction each on AVX-512. The lanes may be of any width.
#define OTHORRO_BITWISE(name, expression)                                  \
  struct name##_function {                                                 \
    template <class T>                                                     \
    static constexpr T of(T a, T b, T c) {                                 \
      return expression;                                                   \
    }                                                                      \
  };                                                                       \
  template <class Vector>                                                  \
  OTHORRO_INLINE Vector name(Vector a, Vector b, Vector c) {               \
    return Vector(bitwise<name##_function>(Words(a), Words(b), Words(c))); \
  }

OTHORRO_BITWISE(or_and, a | (b & c))
OTHORRO_BITWISE(and_or, a&(b | c))
OTHORRO_BITWISE(and3, a&(b& c))
OTHORRO_BITWISE(or3, a | b | c)
OTHORRO_BITWISE(and_neither, a & ~(b | c))
OTHORRO_BITWISE(xor3, a ^ (b ^ c))
OTHORRO_BITWISE(majority, (b & c) | (a & (b ^ c)))
OTHORRO_BITWISE(select, (a & b) | (~a & c))

#undef OTHORRO_BITWISE

}  // namespace othorro::OTHORRO_ISA
