// Boards as pictures.
#pragma once

#include <optional>
#include <string>

#include "othorro/position.hpp"
#include "report/last_move.hpp"

namespace othorro {
inline namespace report {

/// An SVG document of the board, with its coordinates, the legal moves and what comes next. The last move has a red
/// dot and its flips a red rim, and a red line runs through each ring that it closed.
std::string draw_svg(const Position& position, const std::optional<LastMove>& last_move = {});

}  // namespace report
}  // namespace othorro
