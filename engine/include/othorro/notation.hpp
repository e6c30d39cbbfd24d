// Writes squares, moves and positions as text.
#pragma once

#include <string>
#include <vector>

#include "othorro/position.hpp"

namespace othorro {

/// "a" for column 0, "aa" for column 26.
std::string column_name(int column);

/// "X" for Black, "O" for White.
std::string to_string(Side side);
/// "X", "O" or "draw".
std::string to_string(Winner winner);
/// "e2" for row 1, column 4.
std::string to_string(Square square);
/// A square's name, or "pass".
std::string to_string(Move move);
/// The moves, separated by spaces.
std::string to_string(const std::vector<Move>& moves);

/// One of `X O - +` for each square, row by row.
std::string board_string(const Position& position);
/// The board, a space and the side to move.
std::string to_string(const Position& position);

}  // namespace othorro
