// What the reference has beyond the specification: turns that may be passes, and perft.
#pragma once

#include <cstdint>
#include <vector>

#include "othorro/reference.hpp"

namespace othorro::reference {

/// The legal moves, or a pass if only the opponent has any; nothing once the game is over.
std::vector<Move> turns(const Board& board, Side to_move);
Board take_turn(const Board& board, Side to_move, Move turn);

std::uint64_t perft(int depth, const Board& board, Side to_move, const OnNode& on_node = {});

}  // namespace othorro::reference
