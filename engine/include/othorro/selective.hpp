// What Engine::search_selectively takes and gives.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <vector>

#include "othorro/limits.hpp"
#include "othorro/search.hpp"

namespace othorro {

struct SelectiveLine {
  int value = 0;
  /// It starts with the move that has that value, and goes on as far as the table knows.
  std::vector<Move> pv{};
};

/// Its values are forecasts of the final score, with learned_per_disc to a disc. Its `moves` are those of its lines, in
/// list order. Its nodes are the positions that it evaluated, and those of the endings that it played out.
struct SelectiveResult : SearchResult {
  /// Whether the depth is the number of empty squares. A pass takes no ply.
  bool reaches_end = false;
  /// In percent: how sure it had to be of a position's result to prune it.
  int confidence = 0;
  /// The best first.
  std::vector<SelectiveLine> lines{};

  /// A search to the end of the game may still have pruned the best move. Only small endings are searched without
  /// pruning.
  [[nodiscard]] bool is_exact() const { return confidence == 100; }
};

inline constexpr int every_line = max_size * max_size;

/// With neither a depth nor a time, it goes on to the end of the game, at its highest confidence.
struct SelectiveOptions {
  /// From 1 up. Each ply beyond the empty squares raises the confidence instead, for four plies.
  std::optional<int> depth{};
  /// Depth 1 is finished all the same.
  std::optional<std::chrono::duration<double>> time{};
  /// How many of the best moves get a value and a line.
  int lines = 1;
  StopCheck stop{};
  /// Told of each search that it finishes on the way.
  std::function<void(const SelectiveResult&)> on_result{};
};

}  // namespace othorro
