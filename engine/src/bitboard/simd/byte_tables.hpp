// The operations of simd/portable.hpp that are a byte look-up on both AVX2 and AVX-512.
#pragma once

namespace othorro::OTHORRO_ISA {

template <int Count, int Step>
Words rotate_bytes(Words x) {
  Word sources = 0;
  for (int byte = 0; byte < 8; ++byte) sources |= static_cast<Word>((byte + Step) % Count) << (8 * byte);
  return look_up_bytes(x, repeat_pair(sources, sources + 0x0808080808080808));
}

inline Words reverse_bytes(Words x) { return look_up_bytes(x, repeat_pair(0x0001020304050607, 0x08090a0b0c0d0e0f)); }

inline Words count_in_bytes(Words x) {
  constexpr Word nibbles = 0x0f0f0f0f0f0f0f0f;
  const Words bits_in_nibble = repeat_pair(0x0302020102010100, 0x0403030203020201);
  return look_up_bytes(bits_in_nibble, x & nibbles) + look_up_bytes(bits_in_nibble, x >> 4 & nibbles);
}

}  // namespace othorro::OTHORRO_ISA
