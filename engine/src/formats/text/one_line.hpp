// A position on one line: the squares or start:N, the side, then perhaps further fields.
#pragma once

#include "formats/text/symbols.hpp"

namespace othorro::text {

/// Whether the line is meant as a whole position, rightly written or not. Bare squares may be a row of a grid, and do
/// not count.
bool is_one_line(const Line& line);
/// Whether it has a whole board and its side after other fields, as in "setboard BOARD X" or GGF's "BO[8 BOARD *]".
bool has_board_inside(const Line& line);
/// Whether `word` is n*n squares with the side stuck to them.
bool has_side_attached(std::string_view word);

Reading read_one_line(const Line& line, Topology topology);

}  // namespace othorro::text
