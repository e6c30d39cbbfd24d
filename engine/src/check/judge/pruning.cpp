#include "check/judge/pruning.hpp"

#include "check/judge/plain_search.hpp"
#include "check/questions/shrink.hpp"

namespace othorro::verify {

void PruningCheck::add(const CheckedAnswer& checked, std::int64_t evaluations) {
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

std::optional<CheckedAnswer> PruningCheck::fault() const {
  // With less, a right alpha-beta may merely have met its moves in the worst order.
  constexpr int least_chances = 3, least_waste = 30;
  return !has_pruned_ && chances_ >= least_chances && wasted_evaluations_ >= least_waste ? smallest_ : std::nullopt;
}

}  // namespace othorro::verify
