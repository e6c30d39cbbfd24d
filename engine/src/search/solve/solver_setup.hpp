// All that the solver chooses once for a shape: its kernels, its tactics, and which kind of ranker it has.
#pragma once

#include <memory>

#include "bitboard/isa/dispatch.hpp"
#include "search/solve/feature_ranker.hpp"
#include "search/solve/forecast_ranker.hpp"

namespace othorro {

template <int Stride>
struct SolverSetup {
  Isa isa;
  std::shared_ptr<const Kernels<Stride>> kernels;
  Tactics tactics;
  std::unique_ptr<MoveRanker<Stride>> (*make_ranker)(const typename MoveRanker<Stride>::Tools&);
};

template <int Stride, class Ranker>
std::unique_ptr<MoveRanker<Stride>> make_ranker(const typename MoveRanker<Stride>::Tools& tools) {
  return std::make_unique<Ranker>(tools);
}

/// The tactics are those for finding a score, and not only the winner.
template <int Stride>
SolverSetup<Stride> setup_for(Isa isa, const Shape<Stride>& shape) {
  auto kernels = make_kernels(isa, shape);
  if constexpr (Stride == 8) {
    if (shape.is_classic()) {
      return {isa, std::move(kernels), classic_tactics(), make_ranker<8, ForecastRanker>};
    }
  }
  return {isa, std::move(kernels), feature_tactics(shape), make_ranker<Stride, FeatureRanker<Stride>>};
}

}  // namespace othorro
