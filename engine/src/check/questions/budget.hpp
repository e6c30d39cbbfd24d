// How deep to ask. The reference is slow, so depths follow an estimate of its work: never a clock, so that runs repeat.
#pragma once

#include <cstdint>
#include <vector>

#include "check/questions/question.hpp"

namespace othorro::verify {

/// Costs are in microseconds of the reference.
inline constexpr double millisecond = 1000;

/// The size of a position's tree. It is measured ply by ply, and not by the bitboards, which may be at fault.
class TreeSize {
 public:
  /// The position must outlive it.
  explicit TreeSize(const Position& position);

  [[nodiscard]] const Position& position() const { return position_; }
  /// The depth by which almost every line of play has ended.
  [[nodiscard]] int height() const { return empties_ + 1; }

  /// The reference's time for a question. Measuring stops past `limit`, so a larger result is only a lower bound.
  double cost(Check check, int depth, double limit);

 private:
  double cost_to(int depth, double limit);

  const Position& position_;
  int empties_;
  double node_cost_;
  std::vector<std::uint64_t> leaves_{1};
};

/// TreeSize::cost for a single question.
double cost(const Question& question, double limit);

/// Adds a question for each depth from `depth` to `deepest` that `budget` pays for.
void add_depths(std::vector<Question>& questions, TreeSize& tree, Check check, int depth, int deepest, double budget);

}  // namespace othorro::verify
