// Makes the kernels for a shape. A backend includes this last, with OTHORRO_ISA naming its namespace.
#pragma once

#include "bitboard/rows/row_kernels.hpp"
#include "bitboard/word/word_kernels.hpp"

namespace othorro::OTHORRO_ISA {

template <int Stride, int N = min_size>
Kernels<Stride>* new_kernels(const Shape<Stride>& shape) {
  if constexpr (Stride > 8) {
    return new RowKernels<Stride>(shape);
  } else if constexpr (N == 8) {
    return new WordKernels<N>(shape);
  } else {
    return shape.size == N ? new WordKernels<N>(shape) : new_kernels<Stride, N + 1>(shape);
  }
}

}  // namespace othorro::OTHORRO_ISA
