// A position as a JSON object or a Python dictionary: {"board": "XO-OX----", "side": "X"}.
#pragma once

#include "text/cursor.hpp"
#include "text/symbols.hpp"

namespace othorro::text {

bool opens_json(const Line& line);
/// The braces that the text opens, less those that it closes.
int open_braces(std::string_view text);
/// `object` is its lines, joined. Members other than the board and the side are ignored.
Reading read_json(const Line& object, Topology topology);

}  // namespace othorro::text
