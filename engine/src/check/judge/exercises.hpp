// The questions of the specification, and the kinds of question that cover each. The second only prints.
#pragma once

#include <algorithm>
#include <vector>

#include "othorro/verify.hpp"

namespace othorro::verify {

struct Coverage {
  Exercise exercise;
  /// The kinds of question that give the exercise its mark. `among_others` also call its functions, but not alone.
  std::vector<Check> alone;
  std::vector<Check> among_others{};
  /// The exercises whose functions this one calls, directly or not, except for the helpers of questions 3, 4 and 6.
  std::vector<int> built_from{};
};

inline const std::vector<Coverage> coverage{
    {{1, "plateau_initial"}, {Check::start}},
    {{3, "opposant"}, {Check::opponent}},
    {{4, "plateau_case"}, {Check::cell, Check::place}},
    {{5, "coups"}, {Check::list}, {Check::moves}},
    {{6, "plateau_copie"}, {Check::copy}},
    {{7, "joue_coup"}, {Check::play}, {Check::moves}, {5}},
    {{8, "mobilite"}, {Check::mobility}, {}, {5}},
    {{9, "materiel"}, {Check::material}},
    {{10, "evalue"}, {Check::evaluation}, {Check::minmax, Check::alpha_beta}, {5, 8, 9}},
    {{11, "joue"}, {Check::greedy_with}, {Check::greedy}, {5, 7}},
    {{12, "combat"}, {Check::combat_with}, {Check::combat}, {1, 5, 7, 11}},
    {{13, "gagnant"}, {Check::winner}, {}, {9}},
    {{14, "minmax"}, {Check::minmax_with}, {Check::minmax, Check::minmax_for}, {5, 7}},
    {{15, "alpha_beta"}, {Check::alpha_beta_with}, {Check::alpha_beta, Check::alpha_beta_for}, {5, 7}}};

/// The exercises that none of the answered kinds covers.
inline std::vector<Exercise> unchecked_exercises(const std::vector<CheckCount>& counts) {
  std::vector<Exercise> unchecked;
  for (const Coverage& entry : coverage) {
    const auto covers = [&](const CheckCount& count) {
      const auto has_it = [&](const std::vector<Check>& checks) {
        return std::count(checks.begin(), checks.end(), count.check) > 0;
      };
      return count.answers > 0 && (has_it(entry.alone) || has_it(entry.among_others));
    };
    if (std::none_of(counts.begin(), counts.end(), covers)) unchecked.push_back(entry.exercise);
  }
  return unchecked;
}

}  // namespace othorro::verify
