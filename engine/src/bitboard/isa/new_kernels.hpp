// Makes the kernels for a shape. Each unit of this folder includes it last, with OTHORRO_ISA naming its namespace.
#pragma once

#include "bitboard/rows/row_kernels.hpp"
#include "bitboard/word/word_kernels.hpp"

namespace othorro::OTHORRO_ISA {

template <int N = min_size>
Kernels<8>* new_word_torus(const Shape<8>& shape, const EvaluationWeights& weights) {
  if constexpr (N < 8) {
    if (shape.size > N) return new_word_torus<N + 1>(shape, weights);
  }
  return new WordKernels<N, Topology::torus>(shape, weights);
}

template <int Stride>
Kernels<Stride>* new_kernels(const Shape<Stride>& shape, const EvaluationWeights& weights) {
  const bool flat = shape.topology == Topology::flat;
  if constexpr (Stride == 8) {
    return flat ? new WordKernels<8, Topology::flat>(shape, weights) : new_word_torus(shape, weights);
  } else {
    if (flat) return new RowKernels<Stride, Topology::flat>(shape, weights);
    return new RowKernels<Stride, Topology::torus>(shape, weights);
  }
}

}  // namespace othorro::OTHORRO_ISA
