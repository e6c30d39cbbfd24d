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

namespace othorro {

/// Indexed by the depth less the number of empty squares. A search that stops short of the end uses the first entry.
inline constexpr std::array<double, 5> cut_deviations{1.1, 1.5, 2.0, 2.6, 3.3};
inline constexpr int confidence_levels = cut_deviations.size();

/// The model's probability, in percent, that a cut is right when the shallow value lies exactly at the margin.
double confidence_at(int empties, int depth);

/// The logarithm of a spread, in discs, is a weighted sum of these. tools/train/fit_probcut.cpp fits the weights.
using SpreadTerms = std::array<double, 9>;
SpreadTerms spread_terms(int empties, int shallow, int deep);

class ProbCut {
 public:
  /// The margins are in the unit of a forecast.
  struct Test {
    /// For the node's own forecast, which is tried first.
    std::int16_t forecast_margin = no_margin;
    /// For a search of `depth`, if that is above 0.
    std::int16_t margin = no_margin;
    std::int16_t depth = 0;
  };

  /// The fitted margins. A default-constructed ProbCut never cuts, which leaves plain alpha-beta.
  static const ProbCut& fitted();

  [[nodiscard]] const Test& test(int empties, int depth) const { return tests_[empties][depth]; }

 private:
  static constexpr std::int16_t no_margin = 10'000;

  std::array<std::array<Test, 64 + confidence_levels>, 65> tests_{};
};

}  // namespace othorro
