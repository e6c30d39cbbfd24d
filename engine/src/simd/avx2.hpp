// The operations of simd/portable.hpp, for AVX2.
#pragma once

#include "kernels/prelude.hpp"

namespace othorro::avx2 {

using Words = Word __attribute__((vector_size(32)));

inline bool any(Words x) { return _mm256_testz_si256(__m256i(x), __m256i(x)) == 0; }

inline Words where_zero(Words test, Words value) { return value & Words(test == 0); }

/// Byte i of the result is byte indexes[i] of the same 16 bytes of `table`.
inline Words look_up_bytes(Words table, Words indexes) {
  return Words(_mm256_shuffle_epi8(__m256i(table), __m256i(indexes)));
}

inline Words repeat_pair(Word even, Word odd) { return Words{even, odd, even, odd}; }

inline Words sum_bytes(Words x) { return Words(_mm256_sad_epu8(__m256i(x), _mm256_setzero_si256())); }

template <class Function>
Words bitwise(Words a, Words b, Words c) {
  return Function::of(a, b, c);
}

}  // namespace othorro::avx2

#include "simd/byte_tables.hpp"
