// Chooses the layout for a position, and the kernels for an instruction set.
#pragma once

#include <memory>
#include <tuple>

#include "bitboard/kernels.hpp"
#include "othorro/isa.hpp"

namespace othorro {

template <int Stride>
using KernelMaker = Kernels<Stride>* (*)(const Shape<Stride>&, const EvaluationWeights&);
using KernelMakers = std::tuple<KernelMaker<8>, KernelMaker<16>, KernelMaker<32>, KernelMaker<64>>;

/// Each is defined by the one translation unit that is compiled for that instruction set.
extern const KernelMakers portable_kernels;
extern const KernelMakers avx2_kernels;
extern const KernelMakers avx512_kernels;

/// The CPU must be able to run `isa`.
const KernelMakers& kernel_makers(Isa isa);

template <int Stride>
std::unique_ptr<Kernels<Stride>> make_kernels(Isa isa, const Shape<Stride>& shape,
                                              const EvaluationWeights& weights = {}) {
  return std::unique_ptr<Kernels<Stride>>(std::get<KernelMaker<Stride>>(kernel_makers(isa))(shape, weights));
}

/// Calls `function` with the position's Shape, in the smallest layout that holds it.
template <class Function>
auto with_shape(const Position& position, const Function& function) {
  const int size = position.size();
  if (size <= 8) return function(Shape<8>(position));
  if (size <= 16) return function(Shape<16>(position));
  if (size <= 32) return function(Shape<32>(position));
  return function(Shape<64>(position));
}

}  // namespace othorro
