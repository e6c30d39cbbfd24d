// The operations of simd/portable.hpp, for AVX-512 F, BW, DQ and VL.
#pragma once

#include "bitboard/simd/prelude.hpp"

namespace othorro::avx512 {

using Words = Word __attribute__((vector_size(64)));

inline bool any(Words x) { return _mm512_test_epi64_mask(__m512i(x), __m512i(x)) != 0; }

inline Words where_zero(Words test, Words value) {
  return Words(_mm512_maskz_mov_epi64(_mm512_testn_epi64_mask(__m512i(test), __m512i(test)), __m512i(value)));
}

inline Words or_unless(Words sum, Words term, Words barred) {
  const __mmask8 allowed = _mm512_testn_epi64_mask(__m512i(term), __m512i(barred));
  return Words(_mm512_mask_or_epi64(__m512i(sum), allowed, __m512i(sum), __m512i(term)));
}

inline unsigned sign_bits(Words x) { return _mm512_movepi64_mask(__m512i(x)); }

inline Words compress(Words x, unsigned chosen) {
  return Words(_mm512_mask_compress_epi64(__m512i(x), static_cast<__mmask8>(chosen), __m512i(x)));
}

inline Words look_up_bytes(Words table, Words indexes) {
  return Words(_mm512_shuffle_epi8(__m512i(table), __m512i(indexes)));
}

inline Words repeat_pair(Word even, Word odd) { return Words{even, odd, even, odd, even, odd, even, odd}; }

inline Words sum_bytes(Words x) { return Words(_mm512_sad_epu8(__m512i(x), _mm512_setzero_si512())); }

inline Words widen_bytes(const void* bytes) {
  return Words(_mm512_cvtepu8_epi16(_mm256_loadu_si256(static_cast<const __m256i*>(bytes))));
}

inline __m128i load_piece(const void* address) { return _mm_loadu_si128(static_cast<const __m128i*>(address)); }

template <class Source>
Words load_pieces(const Source& address_of_piece) {
  __m512i x = _mm512_zextsi128_si512(load_piece(address_of_piece(0)));
  x = _mm512_mask_broadcast_i32x4(x, 0x00f0, load_piece(address_of_piece(1)));
  x = _mm512_mask_broadcast_i32x4(x, 0x0f00, load_piece(address_of_piece(2)));
  return Words(_mm512_mask_broadcast_i32x4(x, 0xf000, load_piece(address_of_piece(3))));
}
template <class Target>
void store_pieces(Words x, const Target& address_of_piece) {
  const std::array pieces{__builtin_shufflevector(x, x, 0, 1), __builtin_shufflevector(x, x, 2, 3),
                          __builtin_shufflevector(x, x, 4, 5), __builtin_shufflevector(x, x, 6, 7)};
#pragma GCC unroll 4
  for (int piece = 0; piece < 4; ++piece) std::memcpy(address_of_piece(piece), &pieces[piece], 16);
}

/// One instruction, which takes the function as its truth table. It overwrites `c`, so a value that is not needed
/// afterwards should go there.
template <class Function>
Words bitwise(Words a, Words b, Words c) {
  constexpr int truth_table = Function::of(0xaa, 0xcc, 0xf0) & 0xff;
  return Words(_mm512_ternarylogic_epi64(__m512i(c), __m512i(b), __m512i(a), truth_table));
}

}  // namespace othorro::avx512

#include "bitboard/simd/byte_tables.hpp"
