// Chooses the kernels for a shape. Each instruction set's .cpp defines OTHORRO_ISA and includes this last.
#pragma once

#include "bitboard/rows/row_kernels.hpp"
#include "bitboard/word/word_kernels.hpp"

namespace othorro::OTHORRO_ISA {

/// Calls `use` with a null pointer whose type is the class of kernels for the shape.
template <int N = min_size, int Stride, class Use>
OTHORRO_INLINE auto with_kernel_class(const Shape<Stride>& shape, const Use& use) {
  const bool flat = shape.topology == Topology::flat;
  if constexpr (Stride > 8) {
    if (flat) return use(static_cast<RowKernels<Stride, Topology::flat>*>(nullptr));
    return use(static_cast<RowKernels<Stride, Topology::torus>*>(nullptr));
  } else if constexpr (N < 8) {
    if (flat || shape.size > N) return with_kernel_class<N + 1>(shape, use);
    return use(static_cast<WordKernels<N, Topology::torus>*>(nullptr));
  } else {
    if (flat) return use(static_cast<WordKernels<8, Topology::flat>*>(nullptr));
    return use(static_cast<WordKernels<8, Topology::torus>*>(nullptr));
  }
}

template <int Stride>
Kernels<Stride>* new_kernels(const Shape<Stride>& shape, const EvaluationWeights& weights) {
  return with_kernel_class(shape,
                           [&]<class Chosen>(Chosen*) -> Kernels<Stride>* { return new Chosen(shape, weights); });
}

template <int Stride>
Bits<Stride> moves_of(const Shape<Stride>& shape, const Board<Stride>& board) {
  return with_kernel_class(shape, [&]<class Chosen>(Chosen*) { return Chosen::moves_of(shape, board); });
}

template <int Stride>
Board<Stride> after_move(const Shape<Stride>& shape, const Board<Stride>& board, int square) {
  return with_kernel_class(shape, [&]<class Chosen>(Chosen*) { return Chosen::after_move(shape, board, square); });
}

template <int Stride>
inline constexpr LayoutEntries<Stride> layout_entries{new_kernels<Stride>, moves_of<Stride>, after_move<Stride>};

inline constexpr IsaEntries entries{layout_entries<8>, layout_entries<16>, layout_entries<32>, layout_entries<64>};

}  // namespace othorro::OTHORRO_ISA
