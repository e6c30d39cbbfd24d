// What Engine::solve takes and gives.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "othorro/position.hpp"
#include "othorro/search.hpp"
#include "othorro/stop.hpp"

namespace othorro {

/// What is proved so far: lower <= score <= upper, for the side to move.
struct SolveProgress {
  int lower = 0;
  int upper = 0;
  std::uint64_t nodes = 0;
};

struct SolveOptions {
  bool all_moves = false;
  /// The score to try first. A wrong guess costs time only.
  std::optional<int> guess{};
  StopCheck stop{};
  /// Called at the start, whenever a bound moves, and several times a second. It is called from any thread, but from
  /// one at a time.
  std::function<void(const SolveProgress&)> on_progress{};
  /// Proving that no earlier move in list order is as good can cost far more than the score. By default the solver
  /// spends four times the score's nodes on it, or about two seconds' worth if that is more. With `any_best` it spends
  /// nothing, and with `first_best` whatever it takes.
  bool any_best = false;
  bool first_best = false;
};

struct Solution {
  /// The final score under perfect play, for the side to move.
  int score = 0;
  Winner winner = Winner::black;
  /// A move that reaches the score; a pass if that is forced; none if the game is over.
  std::optional<Move> best_move{};
  /// A perfect game to its end, with its passes but not the two closing ones.
  std::vector<Move> pv{};
  /// With all_moves: each move in list order, or the forced pass.
  std::vector<MoveValue> moves{};
  std::uint64_t nodes = 0;
  /// Whether it is proved that no earlier move in list order is as good as `best_move`.
  bool first_best = true;
};

struct Outcome {
  Winner winner = Winner::black;
  /// A move that keeps the win or the draw; none if the side to move loses or the game is over.
  std::optional<Move> move{};
  std::uint64_t nodes = 0;
};

}  // namespace othorro
