// Boards as pictures.
#pragma once

#include <string>
#include <vector>

#include "othorro/position.hpp"

namespace othorro::cli {

/// An SVG document of the board, with its coordinates, the legal moves and the side to move.
std::string draw_svg(const Position& position, const std::vector<Square>& legal_moves);

}  // namespace othorro::cli
