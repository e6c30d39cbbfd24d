// Chooses the layout for a position, and the kernels for an instruction set.
#pragma once

#include <memory>
#include <tuple>

#include "bitboard/kernels.hpp"
#include "othorro/isa.hpp"

namespace othorro {

/// The entry points of one layout, compiled for one instruction set.
template <int Stride>
struct LayoutEntries {
  Kernels<Stride>* (*new_kernels)(const Shape<Stride>&, const EvaluationWeights&);
  /// Kernels::legal_moves and Kernels::play for a single position, without the cost of constructing a Kernels.
  Bits<Stride> (*legal_moves)(const Shape<Stride>&, const Board<Stride>&);
  Board<Stride> (*play)(const Shape<Stride>&, const Board<Stride>&, int square);
};
using IsaEntries = std::tuple<LayoutEntries<8>, LayoutEntries<16>, LayoutEntries<32>, LayoutEntries<64>>;

/// Each is defined by the one translation unit that is compiled for that instruction set.
extern const IsaEntries portable_entries;
extern const IsaEntries avx2_entries;
extern const IsaEntries avx512_entries;

/// The CPU must be able to run `isa`.
const IsaEntries& entries_of(Isa isa);

template <int Stride>
const LayoutEntries<Stride>& entries_of(Isa isa) {
  return std::get<LayoutEntries<Stride>>(entries_of(isa));
}

template <int Stride>
std::unique_ptr<Kernels<Stride>> make_kernels(Isa isa, const Shape<Stride>& shape,
                                              const EvaluationWeights& weights = {}) {
  return std::unique_ptr<Kernels<Stride>>(entries_of<Stride>(isa).new_kernels(shape, weights));
}

/// Their evaluation is the model's, which must be one for that shape and outlive them.
template <int Stride>
std::unique_ptr<Kernels<Stride>> make_kernels(Isa isa, const Shape<Stride>& shape, const Model& model) {
  auto kernels = make_kernels(isa, shape);
  kernels->set_model(model);
  return kernels;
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
