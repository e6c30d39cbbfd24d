#include "search/selective/probcut.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <numeric>

#include "othorro/evaluation.hpp"
#include "search/selective/fitted_spreads.hpp"

namespace othorro {
namespace {

double deviations_at(int empties, int depth) { return cut_deviations.at(std::max(depth - empties, 0)); }

/// The depth of the search that predicts a deep one: about half, with the same side to make the last move. A search to
/// the end of the game is predicted from less deep, since its last plies are cheap.
int shallow_depth(int empties, int depth) {
  if (depth >= empties) return empties <= 10 ? 0 : (empties - 6) / 2;
  return depth < 3 ? 0 : depth / 4 * 2 + depth % 2;
}

/// The standard deviation of the difference between two searches, in the unit of a forecast.
double spread(const Model& model, int empties, int shallow, int deep) {
  if (model.network != nullptr) {
    const SpreadTerms terms = spread_terms(empties, shallow, deep);
    return learned_per_disc * std::exp(std::inner_product(terms.begin(), terms.end(), spread_weights.begin(), 0.0));
  }
  double variance = 0;  // Each ply adds its own.
  for (int ply = shallow; ply < deep; ++ply) variance += std::pow(model.stages[empties - ply].spread, 2);
  constexpr double heavy_tails = 1.5;  // The fit discounts outliers, such as the change at a pass.
  return heavy_tails * std::sqrt(variance) / (1 << torus::fraction_bits);
}

std::int16_t margin(const Model& model, int empties, int shallow, int depth) {
  const int deep = std::min(depth, empties);
  // A bare forecast is at times far out, and a shallow search is cheap beside a deep one: it must be the surer.
  const double caution = shallow == 0 ? 1.2 + 0.08 * deep : 1;
  const double exact = deviations_at(empties, depth) * spread(model, empties, shallow, deep) * caution;
  return static_cast<std::int16_t>(std::lround(std::clamp(exact, 1.0, 30'000.0)));
}

}  // namespace

double confidence_at(int empties, int depth) { return 50 * std::erfc(-deviations_at(empties, depth) / std::sqrt(2.0)); }

SpreadTerms spread_terms(int empties, int shallow, int deep) {
  const double stage = empties / 64.0;
  const double known = std::log(1 + shallow);
  const double further = 1 / std::sqrt(deep - shallow);
  const double share_of_game = static_cast<double>(deep) / empties;
  return {1,       stage,           stage * stage, stage * stage * stage, known, known * stage,
          further, further * stage, share_of_game};
}

ProbCut::ProbCut(const Model& model) : tests_(model.max_forecast / learned_per_disc + 1) {
  for (int empties = 1; empties < std::ssize(tests_); ++empties) {
    for (int depth = 1; depth < std::min(empties, max_depth) + confidence_levels; ++depth) {
      const int shallow = shallow_depth(empties, depth);
      tests_[empties][depth] = {margin(model, empties, 0, depth), margin(model, empties, shallow, depth),
                                static_cast<std::int16_t>(shallow)};
    }
  }
}

const ProbCut& ProbCut::of(const Model& model) {
  static std::mutex making;
  static std::map<const Model*, ProbCut> made;
  const std::scoped_lock lock(making);
  return made.try_emplace(&model, model).first->second;
}

}  // namespace othorro
