// Vector helpers that are the same on every instruction set.
#pragma once

#include "bitboard/simd/prelude.hpp"

#define OTHORRO_INLINE [[gnu::always_inline]] inline

namespace othorro::OTHORRO_ISA {

inline constexpr int lanes = sizeof(Words) / sizeof(Word);
static_assert(lanes <= max_lanes);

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

#define OTHORRO_BITWISE(name, expression)  \
  struct name##_function {                 \
    template <class T>                     \
    static constexpr T of(T a, T b, T c) { \
      return expression;                   \
    }                                      \
  };                                       \
  OTHORRO_INLINE Words name(Words a, Words b, Words c) { return bitwise<name##_function>(a, b, c); }

OTHORRO_BITWISE(or_and, a | (b & c))
OTHORRO_BITWISE(and_or, a&(b | c))
OTHORRO_BITWISE(and3, a& b& c)
OTHORRO_BITWISE(or3, a | b | c)
OTHORRO_BITWISE(xor3, a ^ (b ^ c))
OTHORRO_BITWISE(majority, (b & c) | (a & (b ^ c)))
OTHORRO_BITWISE(select, (a & b) | (~a & c))

#undef OTHORRO_BITWISE

}  // namespace othorro::OTHORRO_ISA
