// The selective search as a whole: iterative deepening, to a depth or for a time.
#pragma once

#include "bitboard/kernels.hpp"
#include "othorro/selective.hpp"
#include "search/selective/selective_table.hpp"

namespace othorro {

template <int Stride>
struct SelectiveDeepening {
  /// The kernels must have a model.
  static SelectiveResult search(const Kernels<Stride>& kernels, const EndgamePlan& plan, SelectiveTable<Stride>& table,
                                const Position& position, const SelectiveOptions& options);
};

}  // namespace othorro
