// Adds up the answers of a run into a report, which does not depend on the order that they come in.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "verify/question.hpp"

namespace othorro::verify {

/// A subject's answer beside the right one.
struct Comparison {
  Question question;
  const Subject* subject = nullptr;
  Answer expected{};
  /// None if the question was skipped.
  std::optional<Answer> actual{};

  [[nodiscard]] bool is_wrong() const { return actual && *actual != expected; }
};

/// Gives the right answer.
using Oracle = std::function<Answer(const Question&)>;

class Tally {
 public:
  /// All that was asked about the sample `number`.
  void add(std::uint64_t number, const std::vector<Comparison>& comparisons);

  /// Shrinks the wrong answer that the report will show, asking its subject again.
  void shrink_first(const Oracle& oracle, const std::vector<int>& sizes);
  [[nodiscard]] VerifyReport report(const std::vector<int>& sizes) const;

 private:
  /// Wrong moves explain wrong searches, so the most basic check comes first.
  using Rank = std::tuple<Check, bool, int, int, std::uint64_t>;

  std::uint64_t positions_ = 0;
  std::uint64_t mismatches_ = 0;
  std::map<Check, CheckCount> counts_;
  std::map<std::pair<Check, int>, int> deepest_by_size_;
  std::optional<Comparison> first_;
  Rank first_rank_;
};

}  // namespace othorro::verify
