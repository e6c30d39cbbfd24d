// Races the searches on one position, to show what pruning, bitboards, ordering and the table each gain.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "othorro/engine.hpp"

namespace othorro {

/// One way to search.
struct Contender {
  Backend backend = Backend::bitboard;
  Algorithm algorithm = Algorithm::ordered;
  /// The ordered search with its table taken away, which leaves the ordering alone.
  bool without_table = false;
};

/// The name of the algorithm, or "ordered-no-table".
std::string search_name(const Contender& contender);

/// What became of one contender's search.
struct SearchTrial {
  Contender contender{};
  /// Nothing if the search was skipped.
  std::optional<SearchResult> result{};
  /// Measured, or else estimated.
  double seconds = 0;
  /// Whether it was started, and stopped after `seconds`.
  bool given_up = false;
};

struct Comparison {
  int depth = 0;
  /// Minmax and alpha-beta on the reference, the same on bitboards, and the ordered search: those that were asked for.
  std::vector<SearchTrial> rows{};
  /// It is tried if the ordered search ran, and had a table.
  std::optional<SearchTrial> without_table{};
  /// Whether the searches that ran have one value and, in list order, one move. Nothing if under two rows ran.
  std::optional<bool> agree{};
};

struct ComparisonOptions {
  /// For the bitboards.
  EngineOptions engine{};
  /// For plain alpha-beta.
  MoveOrder order = MoveOrder::list;
  /// A search is skipped if shallower ones show that it would take longer, and given up once it has taken twice that.
  double limit_seconds = 20;
  StopCheck stop{};
  /// Told of each search as it starts, with the seconds that it should take.
  std::function<void(const Contender&, int depth, double seconds)> on_search{};
  /// Only the rows of these. By default all.
  std::vector<Algorithm> algorithms{};
  /// The reference cannot use the learned evaluation.
  AnyEvaluation evaluation{};
};

/// It remembers its searches, so that a range of depths, taken upwards, costs little more than the last.
class Comparer {
 public:
  explicit Comparer(const Position& position, const ComparisonOptions& options = {});
  ~Comparer();

  /// The depth that the first row, the slowest, should reach in `seconds`: 1 at least.
  int depth_within(double seconds);
  /// On one thread. A search that takes under 0.1 s gives its best time of three.
  Comparison compare(int depth);

 private:
  class DepthSeries;

  bool compares_moves_;
  bool has_table_;
  std::vector<std::unique_ptr<DepthSeries>> series_;
};

/// The effective branching factor: the b for which a uniform tree, 1 + b + ... + b^depth, has as many nodes. Depth 0
/// has none.
std::optional<double> branching_factor(const SearchResult& result);

}  // namespace othorro
