// A position as a JSON object or a Python dictionary: {"board": "XO-OX----", "side": "X"}.
#pragma once

#include "formats/text/symbols.hpp"

namespace othorro::text {

/// Whether a name in quotes and a colon come next.
bool is_at_member(Cursor cursor);
bool opens_json(const Line& line);
/// The braces and square brackets that the line opens outside strings and comments, less those that it closes.
int open_brackets(const Line& line);
/// Members other than the board and the side are ignored.
Reading read_json(const Line& object, Topology topology);

}  // namespace othorro::text
