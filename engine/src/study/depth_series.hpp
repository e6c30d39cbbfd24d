// One contender's searches of a set of positions, at depths 1, 2, 3 and so on. Their times foretell the deeper ones, so
// that a search that would take too long need not be started.
#pragma once

#include <map>

#include "othorro/comparison.hpp"

namespace othorro {

class DepthSeries {
 public:
  /// `parts` are those of the ordered search. The positions and the options must outlive it.
  DepthSeries(const Contender& contender, const OrderedParts& parts, const std::vector<Position>& positions,
              const ComparisonOptions& options);

  [[nodiscard]] const Contender& contender() const { return contender_; }
  /// A trial for each position. Either all have a result, or none has.
  const std::vector<SearchTrial>& trials_at(int depth);
  /// The depth that it should reach in `seconds`: 1 at least.
  int depth_within(double seconds);

 private:
  /// The searches of the whole set at one depth.
  struct Run {
    /// Empty if it was given up.
    std::vector<SearchTrial> trials{};
    double seconds_on_the_clock = 0;
    double nodes = 0;
  };

  std::vector<SearchTrial> measure(int depth);
  [[nodiscard]] std::vector<SearchTrial> skipped(double seconds, bool given_up) const;
  void deepen(int goal, double step_limit, double limit);
  bool exceeds(int goal, double limit);
  [[nodiscard]] double estimate(int goal) const;
  [[nodiscard]] int deepest() const { return static_cast<int>(finished_.size()); }
  [[nodiscard]] Run attempt(int depth, double limit) const;
  [[nodiscard]] Run run(int depth, double limit) const;
  [[nodiscard]] SearchTrial search(const Position& position, int depth, const SearchOptions& how) const;

  Contender contender_;
  Engine engine_;
  SearchOptions search_;
  const std::vector<Position>& positions_;
  const ComparisonOptions& options_;
  double limit_;
  int empties_ = 0;            ///< The most that any position has.
  std::vector<Run> finished_;  ///< From depth 1 up.
  int deepest_timings_ = 0;    ///< How often the deepest of those has been timed.
  std::optional<double> given_up_after_;
  std::map<int, std::vector<SearchTrial>> measured_;
};

}  // namespace othorro
