// A position on one line: the squares, start:N or a FEN; the side; then perhaps further fields.
#pragma once

#include "formats/text/symbols.hpp"

namespace othorro::text {

/// Whether the line is meant as a whole position, rightly written or not. Bare squares may be a row of a grid, and do
/// not count.
bool is_one_line(const Line& line);
/// Whether the line has a whole board and its side after other fields, as in "setboard BOARD X" or GGF's "BO[8 BOARD
/// *]".
bool has_board_inside(const Line& line);
/// Whether `word` is n*n squares with the side stuck to them.
bool has_side_attached(std::string_view word);
/// Whether the line starts as a FEN does: rows of 'p', 'P' and counts of empty squares, with slashes between them.
bool is_fen(const Line& line);
/// Whether `text`, which comes before the board of `reading`, makes that a GGF board: "BO[8", "[8", or a bare "8" if
/// Black is written '*'.
bool is_ggf_heading(std::string_view text, const Reading& reading);

Reading read_one_line(const Line& line);
Reading read_fen(Cursor cursor);

}  // namespace othorro::text
