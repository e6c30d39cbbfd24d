// What happens at the last ply of a perft.
#pragma once

#include <cstdint>
#include <optional>

#include "othorro/engine.hpp"

namespace othorro {

/// All but `distinct` count lines of play. At depth 0 the position itself counts as one move.
struct PerftStatistics {
  std::uint64_t moves = 0;
  std::uint64_t passes = 0;
  /// Games that ended before the last ply.
  std::uint64_t finished = 0;
  /// The moves that capture at least one ring.
  std::uint64_t rings = 0;
  /// The different positions after the moves and passes, with no symmetry. None if they outgrow the table.
  std::optional<std::uint64_t> distinct{};
  /// How many were used.
  int threads = 1;

  /// What Engine::perft gives.
  [[nodiscard]] std::uint64_t nodes() const { return moves + passes + finished; }
};

/// It walks every line of play. The engine's table, of default_hash_mib unless it says, holds the distinct positions.
PerftStatistics perft_statistics(const Engine& engine, const Position& position, int depth,
                                 const PerftOptions& options = {});

}  // namespace othorro
