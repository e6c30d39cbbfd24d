// Timing a search, unless shallower ones show that it would take too long.
#pragma once

#include <optional>

#include "othorro/engine.hpp"

namespace othorro::cli {

struct Trial {
  /// Nothing if the search was skipped.
  std::optional<SearchResult> result{};
  /// Measured, or else estimated.
  double seconds = 0;
  /// Whether it was started, and stopped after `seconds`.
  bool given_up = false;
};

/// Skips a search that should take more than `limit` seconds, and gives up one that takes twice that.
Trial try_search(const Engine& engine, Algorithm algorithm, const Position& position, int depth, double limit);

/// The deepest search that should take less than `limit` seconds: depth 1 at least.
Trial deepest_search(const Engine& engine, Algorithm algorithm, const Position& position, double limit);

}  // namespace othorro::cli
