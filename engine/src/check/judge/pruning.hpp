// Decides whether another program's alpha-beta prunes at all, from the count of evaluations that `alphabeta-for` gives.
// cutoffs.hpp learns more from a program that also answers `alphabeta-with`.
//
// No one count of evaluations is right: it depends on the order of the moves, on whether a cut-off needs equality, and
// on any evaluations made to sort the moves. So the verdict is on the whole run, and one sign of pruning clears it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "check/judge/plain_search.hpp"
#include "check/questions/scorecard.hpp"
#include "check/questions/shrink.hpp"

namespace othorro::verify {

class PruningCheck {
 public:
  /// Takes the answers to minmax-for and alphabeta-for. Those about one position must come together, minmax's first.
  void add(const CheckedAnswer& checked, std::int64_t evaluations) {
    const Question& question = checked.question;
    if (question.check == Check::minmax_for) minmax_evaluations_[question.depth] = evaluations;
    if (question.check != Check::alpha_beta_for || question.depth < 2 || has_pruned_) return;

    // The program's own minmax may evaluate more than once for each leaf, as when it lists a move twice.
    const auto leaves = static_cast<std::int64_t>(Variant().perft(question.position, question.depth));
    has_pruned_ = evaluations < leaves || (evaluations > leaves && evaluations != minmax_evaluations_[question.depth]);
    const Variant rules;
    PlainSearch cautious(rules, [&](const Position& leaf) { return rules.mobility(leaf) + material(leaf); });
    cautious.value(question.position, question.depth);
    const std::int64_t enough = cautious.evaluations();
    if (has_pruned_ || enough == leaves) return;

    ++chances_;
    wasted_evaluations_ += leaves - enough;
    if (smallest_ && bulk(smallest_->question) <= bulk(question)) return;
    smallest_ = checked;
    smallest_->expected.text += ", fewer evaluations than minmax, such as " + std::to_string(enough);
    smallest_->actual.value().text += ", " + std::to_string(evaluations) + " evaluations";
  }

  /// A small example, if alpha-beta never pruned although it had good chances to.
  [[nodiscard]] std::optional<CheckedAnswer> fault() const {
    // With less, a right alpha-beta may merely have met its moves in the worst order.
    constexpr int least_chances = 3, least_waste = 30;
    return !has_pruned_ && chances_ >= least_chances && wasted_evaluations_ >= least_waste ? smallest_ : std::nullopt;
  }

 private:
  std::map<int, std::int64_t> minmax_evaluations_;  // By depth.
  bool has_pruned_ = false;
  int chances_ = 0;
  std::int64_t wasted_evaluations_ = 0;
  std::optional<CheckedAnswer> smallest_;
};

}  // namespace othorro::verify
