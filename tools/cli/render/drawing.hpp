// Boards as text, in the terminal's colours.
#pragma once

#include "report/board_text.hpp"
#include "terminal/output.hpp"

namespace othorro::cli {

inline std::vector<std::string> board_lines(const Position& position, const Marks& marks = {}) {
  return report::board_lines(position, marks, styled);
}

/// A flat board gets its name below it, as it would read back as a torus without. One with labels does not read back.
inline std::string draw_board(const Position& position, const Marks& marks = {}) {
  const bool needs_name = position.topology() == Topology::flat && marks.labels.empty();
  return report::draw_board(position, marks, styled) + (needs_name ? describe_board(position) + '\n' : "");
}

}  // namespace othorro::cli
