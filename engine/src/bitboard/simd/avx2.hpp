// The operations of simd/portable.hpp, for AVX2.
#pragma once

#include "bitboard/simd/prelude.hpp"

namespace othorro::avx2 {

using Words = Word __attribute__((vector_size(32)));

inline bool any(Words x) { return _mm256_testz_si256(__m256i(x), __m256i(x)) == 0; }

inline Words where_zero(Words test, Words value) { return value & Words(test == 0); }

inline Words or_unless(Words sum, Words term, Words barred) { return sum | where_zero(term & barred, term); }

inline unsigned sign_bits(Words x) { return _mm256_movemask_pd(__m256d(x)); }

/// For each mask of chosen lanes, the permutation of 32-bit halves that moves those lanes to the front.
inline constexpr auto compressions = [] {
  std::array<std::array<int, 8>, 16> table{};
  for (int chosen = 0; chosen < 16; ++chosen) {
    for (int half = 0; half < 8; ++half) table[chosen][half] = half;
    for (int half = 0, to = 0; half < 8; ++half) {
      if ((chosen >> (half / 2) & 1) != 0) table[chosen][to++] = half;
    }
  }
  return table;
}();

inline Words compress(Words x, unsigned chosen) {
  const __m256i halves = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(compressions[chosen].data()));
  return Words(_mm256_permutevar8x32_epi32(__m256i(x), halves));
}

/// Byte i of the result is byte indexes[i] of the same 16 bytes of `table`.
inline Words look_up_bytes(Words table, Words indexes) {
  return Words(_mm256_shuffle_epi8(__m256i(table), __m256i(indexes)));
}

inline Words repeat_pair(Word even, Word odd) { return Words{even, odd, even, odd}; }

inline Words sum_bytes(Words x) { return Words(_mm256_sad_epu8(__m256i(x), _mm256_setzero_si256())); }

inline Words widen_bytes(const void* bytes) {
  return Words(_mm256_cvtepu8_epi16(_mm_loadu_si128(static_cast<const __m128i*>(bytes))));
}

template <class Source>
Words load_pieces(const Source& address_of_piece) {
  return Words(_mm256_loadu2_m128i(static_cast<const __m128i*>(address_of_piece(1)),
                                   static_cast<const __m128i*>(address_of_piece(0))));
}
template <class Target>
void store_pieces(Words x, const Target& address_of_piece) {
  _mm256_storeu2_m128i(static_cast<__m128i*>(address_of_piece(1)), static_cast<__m128i*>(address_of_piece(0)),
                       __m256i(x));
}

template <class Function>
Words bitwise(Words a, Words b, Words c) {
  return Function::of(a, b, c);
}

}  // namespace othorro::avx2

#include "bitboard/simd/byte_tables.hpp"
