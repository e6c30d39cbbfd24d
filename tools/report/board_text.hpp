// Boards as text.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "othorro/engine.hpp"
#include "report/phrases.hpp"

namespace othorro {
inline namespace report {

struct Marks {
  /// Drawn as '?'.
  std::vector<Square> legal_moves{};
  /// Stand out in colour; plain text does not show them.
  std::vector<Square> highlights{};
  /// ASCII text in place of a square's symbol. All columns widen to fit.
  std::map<Square, std::string> labels{};
  /// Stand out less than the highlights, and likewise in colour only.
  std::vector<Square> flipped{};
};

/// The board with its coordinates, a string for each line, all as wide on the screen. Colour changes no character, so
/// without labels the text reads back as the same board.
std::vector<std::string> board_lines(const Position& position, const Marks& marks, Paint paint);
/// The same lines, each with its newline.
std::string draw_board(const Position& position, const Marks& marks, Paint paint);

/// The board with its legal moves, then the side to move. The other lines are comments, so the whole text reads back.
std::string position_as_text(const Engine& engine, const Position& position, Paint paint);

}  // namespace report
}  // namespace othorro
