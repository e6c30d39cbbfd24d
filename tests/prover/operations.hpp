// The vector operations that the proved kernels use, for any instruction set, the one of formulas included.
//
// The units for AVX2 and AVX-512 are compiled with flags that not every CPU can run, so this file calls nothing of the
// standard library: the linker could keep that copy of it.
#pragma once

#include "bitboard/simd/vectors.hpp"

namespace othorro::OTHORRO_ISA {

template <class Vector, class Record>
void operate_on_lanes(Vector a, Vector b, Vector c, int width, Record& record) {
  record("a & b", a & b);
  record("a | b", a | b);
  record("a ^ b", a ^ b);
  record("~a", ~a);
  record("a + b", a + b);
  record("a - b", a - b);
  record("a - 1", a - 1);
  record("2 * a", 2 * a);
  record("a / 16", a / 16);
  record("a % 16", a % 16);
  for (int by = 0; by < width; ++by) record("a << number", a << by), record("a >> number", a >> by);
  record("a << b", a << (b & 15));
  record("a >> b", a >> (b & 15));
  record("where_nonzero", where_nonzero(a, b));
  record("if_greater", if_greater(a, b, c, ~c));
  record("or_and", or_and(a, b, c));
  record("and_or", and_or(a, b, c));
  record("and3", and3(a, b, c));
  record("or3", or3(a, b, c));
  record("and_neither", and_neither(a, b, c));
  record("majority", majority(a, b, c));
  record("select", select(a, b, c));
  record("count_in_bytes", Vector(count_in_bytes(Words(a))));
}

template <int Count, class Record>
void rotate_both_ways(Words a, Record& record) {
  record("rotate_bytes", rotate_bytes<Count, 1>(a), 8 * Count);
  record("rotate_bytes", rotate_bytes<Count, Count - 1>(a), 8 * Count);
  if constexpr (Count > min_size) rotate_both_ways<Count - 1>(a, record);
}

/// Calls record(name, result, bits of a lane that are specified) for each operation on lanes of that type.
template <class Number, class Record, class Vector = typename VectorOf<Number>::Type>
void operate(Vector a, Vector b, Vector c, Record& record) {
  operate_on_lanes(a, b, c, 8 * sizeof(Number), record);
  if constexpr (sizeof(Number) == sizeof(Word)) {
    record("a << b", a << (b & 63));
    record("a >> b", a >> (b & 63));
    record("where_zero", where_zero(a, b));
    record("or_unless", or_unless(a, b, c));
    record("reverse_bytes", reverse_bytes(a));
    rotate_both_ways<8>(a, record);
  }
}

}  // namespace othorro::OTHORRO_ISA
