// What Engine::perft takes and gives.
#pragma once

#include <cstdint>
#include <functional>

#include "othorro/position.hpp"
#include "othorro/stop.hpp"

namespace othorro {

struct PerftOptions {
  StopCheck stop{};
  /// Told the share of the work that is done, from 0 to 1. It is called from any thread, but from one at a time.
  std::function<void(double)> on_progress{};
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

/// a + b and a * b. A result past 64 bits is an Error.
std::uint64_t add_counts(std::uint64_t a, std::uint64_t b);
std::uint64_t multiply_counts(std::uint64_t a, std::uint64_t b);

}  // namespace othorro
