// Decides whether another program's alpha-beta prunes at all, from the count of evaluations that `alphabeta-for` gives.
// cutoffs.hpp learns more from a program that also answers `alphabeta-with`.
//
// No one count of evaluations is right: it depends on the order of the moves, on whether a cut-off needs equality, and
// on any evaluations made to sort the moves. So the verdict is on the whole run, and one sign of pruning clears it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "check/questions/scorecard.hpp"

namespace othorro::verify {

class PruningCheck {
 public:
  /// Takes the answers to minmax-for and alphabeta-for. Those about one position must come together, minmax's first.
  void add(const CheckedAnswer& checked, std::int64_t evaluations);

  /// A small example, if alpha-beta never pruned although it had good chances to.
  [[nodiscard]] std::optional<CheckedAnswer> fault() const;

 private:
  std::map<int, std::int64_t> minmax_evaluations_;  // By depth.
  bool has_pruned_ = false;
  int chances_ = 0;
  std::int64_t wasted_evaluations_ = 0;
  std::optional<CheckedAnswer> smallest_;
};

}  // namespace othorro::verify
