// An instruction set of formulas, for the word and rows layouts: the operations of simd/portable.hpp on one lane.
#pragma once

#include "bitboard/simd/prelude.hpp"
#include "logic/lane.hpp"

namespace othorro::formula_lanes {

using namespace prover;

using Words = Lane<64>;

template <class Vector>
Vector to_vector(std::span<const Bit> bits) {
  return Vector(bits);
}
template <int Width>
Wires first_lane(Lane<Width> x) {
  return {x.bits().begin(), x.bits().end()};
}

template <int Width>
Lane<Width> where(Bit condition, Lane<Width> value) {
  return value & Lane<Width>(Wires(Width, condition));
}

inline Words where_zero(Words test, Words value) { return where(~any_of(test.bits()), value); }

inline Words or_unless(Words sum, Words term, Words barred) { return sum | where_zero(term & barred, term); }

template <int Width>
Lane<Width> where_nonzero(Lane<Width> test, Lane<Width> value) {
  return where(any_of(test.bits()), value);
}

template <int Width>
Lane<Width> if_greater(Lane<Width> a, Lane<Width> b, Lane<Width> then, Lane<Width> otherwise) {
  const Bit is_greater = sum(a.bits(), (~b).bits()).back();  // a + ~b is a - b - 1, plus 2^Width.
  return where(is_greater, then) | where(~is_greater, otherwise);
}

template <int Count, int Step>
Words rotate_bytes(Words x) {
  Wires bits(64);
  for (int bit = 0; bit < 64; ++bit) {
    bits[bit] = bit < 8 * Count ? x.bits()[(bit + 8 * Step) % (8 * Count)] : circuit().variable();
  }
  return Words(bits);
}

inline Words reverse_bytes(Words x) {
  Wires bits(64);
  for (int bit = 0; bit < 64; ++bit) bits[bit] = x.bits()[bit ^ 56];
  return Words(bits);
}

inline Words count_in_bytes(Words x) {
  Words counts{};
  for (int bit = 0; bit < 64; bit += 8) counts |= Words(count(x.bits().subspan(bit, 8))) << bit;
  return counts;
}

/// As with Lane::operator[], there is no definition.
Words sum_bytes(Words x);

template <class Function>
Words bitwise(Words a, Words b, Words c) {
  return Function::of(a, b, c);
}

}  // namespace othorro::formula_lanes

#define OTHORRO_ISA formula_lanes
#include "bitboard/simd/vectors.hpp"

namespace othorro::formula_lanes {

template <std::unsigned_integral Row>
struct VectorOf<Row> {
  using Type = Lane<8 * sizeof(Row)>;
};

}  // namespace othorro::formula_lanes
