// Sets of positions for an experiment.
#pragma once

#include <cstdint>
#include <vector>

#include "othorro/position.hpp"
#include "othorro/stop.hpp"

namespace othorro {

inline constexpr int max_random_positions = 1'000'000;

/// `count` different positions that have that many empty squares and a move to play, from random games that begin at
/// `start`. They are the same on every platform, and a longer list begins with a shorter one. If the games stop finding
/// new positions too soon, that is an Error.
std::vector<Position> random_positions(const Position& start, int count, int empties, std::uint64_t seed = 1,
                                       const StopCheck& stop = {});

}  // namespace othorro
