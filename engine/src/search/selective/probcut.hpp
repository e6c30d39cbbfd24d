// Buro's Multi-ProbCut: a shallow search predicts a deep one, which is skipped if the value is far outside the window.
//
//   deep value ~ normal(shallow value, spread)        cut if shallow value >= beta + deviations * spread
//                                                         or shallow value <= alpha - deviations * spread
//
// A search whose depth equals the number of empty squares is a selective solve. Each further "ply" raises `deviations`
// instead, so iterative deepening continues into solves of rising confidence.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "bitboard/learned/model.hpp"

namespace othorro {

/// Indexed by the depth less the number of empty squares. A search that stops short of the end uses the first entry.
inline constexpr std::array<double, 5> cut_deviations{1.1, 1.5, 2.0, 2.6, 3.3};
inline constexpr int confidence_levels = cut_deviations.size();

/// The model's probability, in percent, that a cut is right when the shallow value lies exactly at the margin.
double confidence_at(int empties, int depth);

/// For the flat board, the logarithm of a spread, in discs, is a weighted sum of these. tools/train/fit_probcut.cpp
/// fits the weights.
using SpreadTerms = std::array<double, 9>;
SpreadTerms spread_terms(int empties, int shallow, int deep);

class ProbCut {
 public:
  /// The deepest selective search, short of the plies that only raise the confidence.
  static constexpr int max_depth = 64;

  /// The margins are in the unit of a forecast.
  struct Test {
    /// For the node's own forecast, which is tried first.
    int forecast_margin = 1'000'000;
    /// For a search of `depth`, if that is above 0.
    std::int16_t margin = 0;
    std::int16_t depth = 0;
  };

  /// It never cuts, which leaves a plain alpha-beta.
  ProbCut() = default;
  explicit ProbCut(const Model& model);
  /// The same, made once for each model that model_for() gives.
  static const ProbCut& of(const Model& model);

  [[nodiscard]] Test test(int empties, int depth) const { return tests_.empty() ? Test{} : tests_[empties][depth]; }

 private:
  std::vector<std::array<Test, max_depth + confidence_levels>> tests_;
};

}  // namespace othorro
