// Adds up the answers of a run into a report, which does not depend on the order that they come in.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "check/questions/kinds.hpp"
#include "check/questions/question.hpp"

namespace othorro::verify {

/// An answer that is being checked, beside the right one.
struct CheckedAnswer {
  Question question;
  Answer expected{};
  /// None if the question was skipped.
  std::optional<Answer> actual{};
  /// The kernels that answered; none for another program.
  std::optional<Isa> isa{};

  [[nodiscard]] bool is_wrong() const { return actual && *actual != expected; }
};

/// Asks a question, and sets the right answer beside what was answered.
using Judge = std::function<CheckedAnswer(const Question&)>;

class Scorecard {
 public:
  /// All that was asked about the sample `number`.
  void add(std::uint64_t number, const std::vector<CheckedAnswer>& checked_answers);
  /// Counts as wrong an answer that was added earlier, and that only the whole run showed to be so.
  void overrule(const CheckedAnswer& checked);

  /// The wrong answer that the report will show.
  [[nodiscard]] const std::optional<CheckedAnswer>& first() const { return first_; }
  /// If this answer is wrong, the report will show it instead.
  bool show_if_wrong(CheckedAnswer checked);
  void shrink_first(const Judge& judge, const std::vector<int>& sizes);
  [[nodiscard]] VerifyReport report(const std::vector<int>& sizes) const;

 private:
  /// Wrong moves explain wrong searches, so the most basic check comes first.
  using Rank = std::tuple<int, std::tuple<bool, int, int>, std::uint64_t>;

  std::uint64_t positions_ = 0;
  std::uint64_t mismatches_ = 0;
  std::map<Check, CheckCount, MoreBasic> counts_;
  std::map<std::pair<Check, int>, int> deepest_by_size_;
  std::optional<CheckedAnswer> first_;
  Rank first_rank_;
};

}  // namespace othorro::verify
