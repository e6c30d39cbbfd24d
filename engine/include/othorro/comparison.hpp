// Races the searches on a set of positions, to show what pruning, bitboards, ordering and the table each gain.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "othorro/engine.hpp"

namespace othorro {

/// One way to search.
struct Contender {
  enum class Kind : std::uint8_t {
    usual,
    without_table,  ///< The ordered search with its table taken away, which leaves the ordering alone.
    without_part,   ///< The ordered search less the part that `left_out` names.
    other_program,  ///< ComparisonOptions::other.
    minimal_tree    ///< Engine::minimal_tree, whose size stands as its nodes.
  };

  Backend backend = Backend::bitboard;
  Algorithm algorithm = Algorithm::ordered;
  Kind kind = Kind::usual;
  MoveOrder order{};
  std::string_view left_out{};

  friend bool operator==(const Contender&, const Contender&) = default;
};

/// "reference", "bitboard" or "other".
std::string backend_name(const Contender& contender);
/// The name of the algorithm, "ordered-no-table" or "minimal".
std::string search_name(const Contender& contender);

/// What became of one contender's search of one position.
struct SearchTrial {
  Contender contender{};
  /// Nothing if the search was skipped. Another program's result has only a depth and a value.
  std::optional<SearchResult> result{};
  /// If it was skipped, this is an estimate for the whole set of positions.
  double seconds = 0;
  /// Whether it was started, and stopped after `seconds`.
  bool given_up = false;
};

/// Of one position, at one depth, in one order.
struct Comparison {
  /// The position's index in the list that was given.
  std::size_t place = 0;
  int depth = 0;
  MoveOrder order{};
  /// The reference's searches, then the bitboards', and then the other program's: those that were asked for.
  std::vector<SearchTrial> trials{};
  /// Whether the searches that ran have one value and, in list order, one move. Nothing if under two rows ran.
  std::optional<bool> agree{};

  /// Null if there is no such trial.
  [[nodiscard]] const SearchTrial* find(Backend backend, Algorithm algorithm,
                                        Contender::Kind kind = Contender::Kind::usual) const;
};

struct ComparisonOptions {
  /// By default, the depth that the first row, which is the slowest, reaches in a few seconds.
  std::vector<int> depths{};
  /// For plain alpha-beta. Each gets a comparison, in which the other searches are the same.
  std::vector<MoveOrder> orders{MoveOrder::list};
  /// Only the rows of these. By default all.
  std::vector<Algorithm> algorithms{};
  std::optional<Backend> backend{};
  /// For the bitboards. Its threads are for minmax and the ordered search.
  EngineOptions engine{};
  /// On the flat board, the reference cannot use the learned evaluation.
  AnyEvaluation evaluation{};
  /// A row is skipped for the whole set if shallower searches show that the set would take longer, and given up once it
  /// has taken twice that. By default it is 20 seconds, or for the reference on several positions, 2.
  std::optional<double> limit_seconds{};
  /// These add the trials of Contender::Kind::minimal_tree, without_part and other_program.
  bool minimal_tree = false;
  bool parts = false;
  OtherSearch other{};
  /// For a coarse clock: a shorter search is repeated until it has taken so long, and its mean time is given.
  double least_timed_seconds = 0;
  StopCheck stop{};
  /// Told of each row as it starts, with the seconds that it should take.
  std::function<void(const Contender&, int depth, double seconds)> on_search{};
};

/// An Error if a search of the options cannot take this position.
void check_comparison(const Position& position, const ComparisonOptions& options);

/// The positions of one size and topology are a set. For each set, depth and order in turn, `take` is given a
/// comparison of each position. A row that takes under 0.1 s for the whole set gives each position's best time of
/// three.
void compare_searches(std::span<const Position> positions, const ComparisonOptions& options,
                      const std::function<void(const std::vector<Comparison>&)>& take);

/// The effective branching factor: the b for which a uniform tree, 1 + b + ... + b^depth, has as many nodes. Depth 0
/// has none.
std::optional<double> branching_factor(double nodes, int depth);

}  // namespace othorro
