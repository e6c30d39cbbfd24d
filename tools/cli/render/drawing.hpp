// Boards as text, in the terminal's colours.
#pragma once

#include "report/board_text.hpp"
#include "terminal/output.hpp"

namespace othorro::cli {

inline std::vector<std::string> board_lines(const Position& position, const Marks& marks = {}) {
  return report::board_lines(position, marks, styled);
}

inline std::string draw_board(const Position& position, const Marks& marks = {}) {
  return report::draw_board(position, marks, styled);
}

}  // namespace othorro::cli
