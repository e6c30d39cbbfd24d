// A position as a JSON object or a Python dictionary, {"board": "XO-OX----", "side": "X"}, and arrays of positions.
#pragma once

#include <map>

#include "formats/text/symbols.hpp"

namespace othorro::text {

/// The members of an object, or the cells of a table's row: a cursor at each value, by its name in lower case.
using Members = std::map<std::string, Cursor, std::less<>>;

/// Whether a name in quotes and a colon come next.
bool is_at_member(Cursor cursor);
bool opens_json(const Line& line);
/// The braces and square brackets that the line opens outside strings and comments, less those that it closes.
int open_brackets(const Line& line);
/// Whether an array that starts with this item is an array of positions, and not one board or one list of moves.
bool is_at_position_item(Cursor cursor);
/// Goes up to the comma or the closing bracket that ends an item of an array or a value in an object.
void skip_value(Cursor& cursor);

Reading read_json(const Line& object);
/// Takes the side to move and the topology from the members that give them.
void read_side_and_topology(const Members& members, Reading& reading);

}  // namespace othorro::text
