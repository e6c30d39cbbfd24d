// What happens at the last ply of a perft.
#pragma once

#include "othorro/engine.hpp"

namespace othorro {

/// It walks every line of play. The engine's table, of default_hash_mib unless it says, holds the distinct positions.
PerftStatistics perft_statistics(const Engine& engine, const Position& position, int depth,
                                 const PerftOptions& options = {});

}  // namespace othorro
