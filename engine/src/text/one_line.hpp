// A position on one line: the squares or start:N, the side, then optionally ';' and anything.
#pragma once

#include "othorro/reader.hpp"
#include "text/cursor.hpp"

namespace othorro::text {

/// Whether the line is meant as a whole position, rightly written or not. Bare squares may be a row of a grid, and do
/// not count.
bool is_one_line(const Line& line);

ParsedPosition read_one_line(const Line& line, Topology topology);

}  // namespace othorro::text
