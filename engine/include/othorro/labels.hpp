// Searches or solves many positions side by side, as one labels training data.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "othorro/engine.hpp"

namespace othorro {

struct Label {
  /// The value or the score, for the side to move.
  int value = 0;
  /// As in SearchResult and Solution.
  std::optional<Move> best_move{};
  std::uint64_t nodes = 0;
  /// As in Solution. A search always finds the first best move.
  bool first_best = true;
};

struct LabelOptions {
  /// Each of its threads takes a position at a time. They share out hash_mib.
  EngineOptions engine{};
  StopCheck stop{};
  /// Told the share of the positions that is done. It is called from any thread, but from one at a time.
  std::function<void(double)> on_progress{};
  /// For solve_each, as in SolveOptions.
  bool any_best = false;
  bool first_best = false;
  /// For search_each with a function of many boards that is slow to call. Hundreds of searches then run in step, and
  /// the function gets their leaves together, on the caller's thread.
  bool gathers_leaves = false;
};

/// A label for each position, in order. Values and first best moves are the same on any number of threads. An Error
/// names the number of its position, from 0. Of `search`, only the algorithm and the evaluation are used.
std::vector<Label> search_each(std::span<const Position> positions, int depth, const SearchOptions& search = {},
                               const LabelOptions& options = {});
std::vector<Label> solve_each(std::span<const Position> positions, const LabelOptions& options = {});

}  // namespace othorro
