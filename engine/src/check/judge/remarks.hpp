// What the searches' answers show that no mark says: cutoffs that are missed, and an infinity that is too small.
#pragma once

#include <cmath>
#include <set>
#include <string>
#include <vector>

#include "check/judge/made_up.hpp"
#include "check/judge/protocol.hpp"
#include "check/questions/scorecard.hpp"
#include "othorro/number.hpp"

namespace othorro::verify {

class Remarks {
 public:
  void add(const CheckedAnswer& checked, const Reply& reply) {
    const Question& question = checked.question;
    if (!checked.actual || reply.answer.is_breakdown || !gives_evaluation(question.check)) return;
    if (checked.is_wrong()) {
      Errors& errors = errors_[question.check];
      ++errors.all;
      errors.cut_short += is_cut_short(checked) ? 1 : 0;
    } else if (question.check == Check::alpha_beta_with && question.depth >= 3 && question.evaluation.spread >= 10) {
      count_leaves(question, reply.fingerprints);
    }
  }

  /// `sorts_moves` excuses an alpha-beta that evaluates boards to put its moves in order.
  [[nodiscard]] std::vector<std::string> list(bool sorts_moves) const {
    std::vector<std::string> remarks;
    // A sign test. The values are random, so in any order of moves a right search has more leaves no oftener than
    // fewer.
    if (!sorts_moves && more_ - fewer_ > 4 * std::sqrt(more_ + fewer_) && leaves_ > 1.01 * plain_leaves_) {
      remarks.push_back("alpha_beta misses cutoffs: it evaluates " +
                        std::to_string(std::lround(100 * (leaves_ / plain_leaves_ - 1))) +
                        "% more boards than it need. Each call must be given both bounds, and they may only narrow");
    }
    for (const auto& [check, errors] : errors_) {
      if (errors.cut_short < 3 || 10 * errors.cut_short < 9 * errors.all) continue;
      const std::string name = check == Check::greedy_with   ? "joue"
                               : check == Check::minmax_with ? "minmax"
                                                             : "alpha_beta";
      remarks.push_back("the infinity of " + name +
                        " is too small: its argument eval may be any function, and here gives values up to 499");
    }
    return remarks;
  }

 private:
  struct Errors {
    int all = 0;
    int cut_short = 0;
  };

  /// Whether a value stops short of the right one, on its way from 0, or `joue` finds no move that is good enough.
  static bool is_cut_short(const CheckedAnswer& wrong) {
    if (wrong.question.check == Check::greedy_with) return wrong.actual == list_children({});
    const auto actual = number_in<int>(wrong.actual.value().text), right = number_in<int>(wrong.expected.text);
    return actual && right && (*right > 0 ? 0 <= *actual && *actual < *right : *right < *actual && *actual <= 0);
  }

  void count_leaves(const Question& question, const std::set<std::int64_t>& evaluated) {
    std::set<std::int64_t> enough;
    const Variant rules;
    PlainSearch(rules, [&](const Position& leaf) {
      enough.insert(leaf_fingerprint(question.evaluation, leaf));
      return zero_sum_value(question.evaluation, leaf.side(), leaf);
    }).value(question.position, question.depth);
    more_ += evaluated.size() > enough.size() ? 1 : 0;
    fewer_ += evaluated.size() < enough.size() ? 1 : 0;
    leaves_ += static_cast<double>(evaluated.size());
    plain_leaves_ += static_cast<double>(enough.size());
  }

  std::map<Check, Errors> errors_;
  /// The searches that evaluated more boards than a PlainSearch does, and fewer.
  int more_ = 0;
  int fewer_ = 0;
  double leaves_ = 0;
  double plain_leaves_ = 0;
};

}  // namespace othorro::verify
