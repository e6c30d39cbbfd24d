// All that the solver chooses once for a shape: its kernels, its tactics, and which kind of ranker it has.
#pragma once

#include <memory>

#include "bitboard/isa/dispatch.hpp"
#include "search/solve/feature_ranker.hpp"
#include "search/solve/network_ranker.hpp"
#include "search/solve/torus_ranker.hpp"

namespace othorro {

template <int Stride>
struct SolverSetup {
  std::shared_ptr<const Kernels<Stride>> kernels;
  Tactics tactics;
  std::unique_ptr<MoveRanker<Stride>> (*make_ranker)(const typename MoveRanker<Stride>::Tools&);
};

template <int Stride, class Ranker>
std::unique_ptr<MoveRanker<Stride>> make_ranker(const typename MoveRanker<Stride>::Tools& tools) {
  return std::make_unique<Ranker>(tools);
}

/// For the fitted weights, which need no model.
template <int Stride>
SolverSetup<Stride> setup_by_features(Isa isa, const Shape<Stride>& shape) {
  return {make_kernels(isa, shape), feature_tactics(shape), make_ranker<Stride, FeatureRanker<Stride>>};
}

/// The tactics are those for a score.
template <int Stride>
SolverSetup<Stride> setup_for(Isa isa, const Shape<Stride>& shape) {
  const Model* const model = shape.model();
  if (model == nullptr) return setup_by_features(isa, shape);
  auto kernels = make_kernels(isa, shape, *model);
  if constexpr (Stride == 8) {
    if (model->network != nullptr) return {std::move(kernels), network_tactics(), make_ranker<8, NetworkRanker>};
  }
  return {std::move(kernels), torus_tactics(shape, *model), make_ranker<Stride, TorusRanker<Stride>>};
}

}  // namespace othorro
