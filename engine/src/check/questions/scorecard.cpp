#include "check/questions/scorecard.hpp"

#include <algorithm>
#include <limits>

#include "check/questions/shrink.hpp"

namespace othorro::verify {
namespace {

Mismatch describe(const CheckedAnswer& wrong) {
  const Question& question = wrong.question;
  Mismatch mismatch{.position = question.position,
                    .check = question.check,
                    .depth = question.depth,
                    .culprit = wrong.isa ? to_string(*wrong.isa) : "the program",
                    .expected = {wrong.expected.text, wrong.expected.board},
                    .actual = {wrong.actual->text, wrong.actual->board}};
  if (names_player(question.check)) mismatch.player = question.player;
  if (wrong.actual->is_breakdown) return mismatch;
  if (question.check == Check::play) mismatch.move = question.position.wrap(question.square);

  const std::vector<Child>& right_children = wrong.expected.children;
  const std::vector<Child>& their_children = wrong.actual->children;
  const auto [right, theirs] =
      std::mismatch(right_children.begin(), right_children.end(), their_children.begin(), their_children.end());
  if (right != right_children.end()) mismatch.move = right->move;
  if (theirs != their_children.end()) mismatch.move = std::min(theirs->move, mismatch.move.value_or(theirs->move));
  // Searched from the start, because a program may list one move twice, with two boards.
  for (const Child& child : right_children) {
    if (child.move == mismatch.move) mismatch.expected.board = child.position;
  }
  if (theirs != their_children.end() && theirs->move == mismatch.move) mismatch.actual.board = theirs->position;
  return mismatch;
}

}  // namespace

void Scorecard::add(std::uint64_t number, const std::vector<CheckedAnswer>& checked_answers) {
  bool answered = false, wrong = false;
  for (const CheckedAnswer& checked : checked_answers) {
    const Position& position = checked.question.position;
    const Check check = checked.question.check;
    const int depth = checked.question.depth;
    CheckCount& count = counts_[check];
    if (!checked.actual) {
      ++count.skipped;
      continue;
    }
    answered = true;
    ++count.answers;
    int& deepest = deepest_by_size_[{check, position.size()}];
    deepest = std::max(deepest, check == Check::solve ? position.count(Cell::empty) : depth);
    if (!checked.is_wrong()) continue;

    wrong = true;
    ++count.wrong;
    const Rank rank{place_of(check), bulk(checked.question), number};
    if (!first_ || rank < first_rank_) {
      first_ = checked;
      first_rank_ = rank;
    }
  }
  positions_ += answered;
  mismatches_ += wrong;
}

void Scorecard::overrule(const CheckedAnswer& checked) {
  // If any answer was wrong already, this one may be among them.
  std::uint64_t& wrong = counts_[checked.question.check].wrong;
  wrong = std::max<std::uint64_t>(wrong, 1);
  mismatches_ = std::max<std::uint64_t>(mismatches_, 1);
  if (!first_) first_ = checked;
}

bool Scorecard::show_if_wrong(CheckedAnswer checked) {
  if (!checked.is_wrong()) return false;
  first_ = std::move(checked);
  return true;
}

void Scorecard::shrink_first(const Judge& judge, const std::vector<int>& sizes) {
  if (!first_) return;
  // Each step is kept as it is made, so that it is not lost if the program then crashes.
  shrink(first_->question, sizes, [&](const Question& question) { return show_if_wrong(judge(question)); });
}

VerifyReport Scorecard::report(const std::vector<int>& sizes) const {
  VerifyReport report{.sizes = sizes, .positions = positions_, .mismatches = mismatches_};
  for (auto [check, count] : counts_) {
    count.check = check;
    count.depth_on_every_size = std::numeric_limits<int>::max();
    for (const int size : sizes) {
      const auto found = deepest_by_size_.find({check, size});
      const int depth = found == deepest_by_size_.end() ? 0 : found->second;
      count.deepest = std::max(count.deepest, depth);
      count.depth_on_every_size = std::min(count.depth_on_every_size, depth);
    }
    report.checks.push_back(count);
  }
  if (first_) report.first = describe(*first_);
  return report;
}

}  // namespace othorro::verify
