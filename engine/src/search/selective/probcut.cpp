#include "search/selective/probcut.hpp"

#include <algorithm>
#include <cmath>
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

std::int16_t margin(int empties, int shallow, int depth) {
  const int deep = std::min(depth, empties);
  const SpreadTerms terms = spread_terms(empties, shallow, deep);
  const double spread = std::exp(std::inner_product(terms.begin(), terms.end(), spread_weights.begin(), 0.0));
  // A forecast with no search is sometimes far out, and a shallow search is cheap, so the forecast gets a wider margin.
  const double caution = shallow == 0 ? 1.2 + 0.08 * deep : 1;
  return static_cast<std::int16_t>(std::lround(learned_per_disc * deviations_at(empties, depth) * spread * caution));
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

const ProbCut& ProbCut::fitted() {
  static const ProbCut fitted = [] {
    ProbCut probcut;
    for (int empties = 1; empties <= 64; ++empties) {
      for (int depth = 1; depth < empties + confidence_levels; ++depth) {
        const int shallow = shallow_depth(empties, depth);
        probcut.tests_[empties][depth] = {margin(empties, 0, depth), margin(empties, shallow, depth),
                                          static_cast<std::int16_t>(shallow)};
      }
    }
    return probcut;
  }();
  return fitted;
}

}  // namespace othorro
