// Chooses the kernels for an instruction set and a shape.
#pragma once

#include <memory>
#include <tuple>

#include "board/kernels.hpp"
#include "othorro/isa.hpp"

namespace othorro {

template <int Stride>
using KernelMaker = Kernels<Stride>* (*)(const Shape<Stride>&);
using KernelMakers = std::tuple<KernelMaker<8>, KernelMaker<16>, KernelMaker<32>, KernelMaker<64>>;

/// Each is defined by the one translation unit that is compiled for that instruction set.
extern const KernelMakers portable_kernels;
extern const KernelMakers avx2_kernels;
extern const KernelMakers avx512_kernels;

/// The CPU must be able to run `isa`.
const KernelMakers& kernel_makers(Isa isa);

template <int Stride>
std::unique_ptr<Kernels<Stride>> make_kernels(Isa isa, const Shape<Stride>& shape) {
  return std::unique_ptr<Kernels<Stride>>(std::get<KernelMaker<Stride>>(kernel_makers(isa))(shape));
}

}  // namespace othorro
