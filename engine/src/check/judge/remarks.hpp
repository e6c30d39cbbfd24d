// What the searches' answers show that no mark says: cutoffs that are missed, and an infinity that is too small.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "check/judge/expected.hpp"
#include "check/judge/made_up.hpp"
#include "check/judge/plain_search.hpp"
#include "check/judge/protocol.hpp"
#include "check/questions/scorecard.hpp"
#include "othorro/number.hpp"

namespace othorro::verify {

class Remarks {
 public:
  void add(const CheckedAnswer& checked, const Reply& reply, const MoveLister& listing) {
    const Question& question = checked.question;
    if (!checked.actual || reply.answer.is_breakdown || !gives_evaluation(question.check)) return;
    if (checked.is_wrong()) {
      Errors& errors = errors_[question.check];
      ++errors.all;
      errors.capped += is_capped(checked) ? 1 : 0;
    } else if (question.check == Check::alpha_beta_with && question.depth >= 3 && question.evaluation.spread >= 10) {
      if (searches_ < most_searches) count_leaves(question, reply.fingerprints, listing);
    }
  }

  [[nodiscard]] std::vector<std::string> list() const {
    std::vector<std::string> remarks;
    // With the same order of moves, a wider window only adds leaves. Another order would also save some.
    const bool has_list_order = searches_ >= least_searches && 20 * searches_with_savings_ < searches_;
    if (has_list_order && leaves_ > 1.02 * plain_leaves_) {
      remarks.push_back(
          "alpha_beta misses cutoffs: it evaluates " +
          std::to_string(std::lround(100 * (leaves_ / plain_leaves_ - 1))) +
          "% more boards than it needs to. Each call must be given both bounds, and they may only narrow");
    }
    for (const auto& [check, errors] : errors_) {
      if (errors.capped < 3 || 10 * errors.capped < 9 * errors.all) continue;
      const std::string name = check == Check::greedy_with   ? "joue"
                               : check == Check::minmax_with ? "minmax"
                                                             : "alpha_beta";
      remarks.push_back("the infinity of " + name +
                        " is too small: its argument eval may be any function, and here gives values up to 499");
    }
    return remarks;
  }

 private:
  static constexpr int least_searches = 40;
  static constexpr int most_searches = 400;

  /// The true rules, with the moves in the program's order.
  struct ListedRules : Variant {
    const MoveLister& listing;

    [[nodiscard]] std::vector<Square> legal_moves(const Position& position) const {
      const std::vector<Square> moves = Variant::legal_moves(position), listed = listing(position).value_or(moves);
      return std::is_permutation(moves.begin(), moves.end(), listed.begin(), listed.end()) ? listed : moves;
    }
  };

  struct Errors {
    int all = 0;
    int capped = 0;
  };

  /// The signs of a small infinity: a value that lies between 0 and the right one, or a `joue` that finds no move.
  static bool is_capped(const CheckedAnswer& wrong) {
    if (wrong.question.check == Check::greedy_with) return wrong.actual == list_children({});
    const auto actual = number_in<int>(wrong.actual.value().text), right = number_in<int>(wrong.expected.text);
    return actual && right && (*right > 0 ? 0 <= *actual && *actual < *right : *right < *actual && *actual <= 0);
  }

  void count_leaves(const Question& question, const std::set<std::int64_t>& evaluated, const MoveLister& listing) {
    const ListedRules rules{{}, listing};
    const auto value_of = [&](const Position& leaf) { return zero_sum_value(question.evaluation, leaf.side(), leaf); };
    const auto fingerprint_of = [&](const Position& leaf) { return leaf_fingerprint(question.evaluation, leaf); };

    std::set<std::int64_t> enough;
    PlainSearch(rules, [&](const Position& leaf) {
      enough.insert(fingerprint_of(leaf));
      return value_of(leaf);
    }).value(question.position, question.depth);

    bool has_saved = false;
    PlainSearch keenest(rules, [&](const Position& leaf) {
      // A finished game may be evaluated with either side to move.
      has_saved |= !evaluated.contains(fingerprint_of(leaf)) && !evaluated.contains(fingerprint_of(passed(leaf)));
      return value_of(leaf);
    });
    keenest.cut_at_equality();
    keenest.value(question.position, question.depth);

    ++searches_;
    searches_with_savings_ += has_saved ? 1 : 0;
    leaves_ += static_cast<double>(evaluated.size());
    plain_leaves_ += static_cast<double>(enough.size());
  }

  std::map<Check, Errors> errors_;
  int searches_ = 0;
  /// Those that left out a leaf which every search in list order evaluates.
  int searches_with_savings_ = 0;
  double leaves_ = 0;
  double plain_leaves_ = 0;
};

}  // namespace othorro::verify
