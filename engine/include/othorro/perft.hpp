// The options and results of Engine::perft.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "othorro/position.hpp"
#include "othorro/stop.hpp"

namespace othorro {

struct PerftOptions {
  StopCheck stop{};
  /// Called with the fraction of the work that is done, from 0 to 1. Any thread may call it, but only one at a time.
  std::function<void(double)> on_progress{};
  /// Above 8x8, a position with few discs has its last three plies counted on a smaller torus that has room for them.
  /// This turns that off, which is slower and gives the same count.
  bool whole_board = false;
  /// Called after a count that used such tori, with the size of the smallest.
  std::function<void(int)> on_smaller_board{};
};

/// A position that `multiplicity` lines of play lead to.
struct WeightedPosition {
  Position position;
  std::uint64_t multiplicity = 1;
};

struct MoveCount {
  Move move;
  std::uint64_t leaves = 0;
};

/// What happens at the last ply of a perft. Every field but `distinct` counts lines of play. At depth 0 the position
/// itself counts as one move.
struct PerftStatistics {
  std::uint64_t moves = 0;
  std::uint64_t passes = 0;
  /// Games that ended before the last ply.
  std::uint64_t finished = 0;
  /// The moves that capture at least one ring.
  std::uint64_t rings = 0;
  /// The distinct positions after the last ply, with no merging by symmetry. Empty if they outgrow the table.
  std::optional<std::uint64_t> distinct{};
  /// The number of threads that were used.
  int threads = 1;

  /// The number of leaves, as Engine::perft counts them.
  [[nodiscard]] std::uint64_t nodes() const { return moves + passes + finished; }
};

/// a + b and a * b. A result past 64 bits is an Error.
std::uint64_t add_counts(std::uint64_t a, std::uint64_t b);
std::uint64_t multiply_counts(std::uint64_t a, std::uint64_t b);

}  // namespace othorro
