// Recognises and reads the ways to write a position, other than a grid.
#pragma once

#include <map>

#include "formats/text/symbols.hpp"

namespace othorro::text {

// A position on one line: the squares, start:N or a FEN; the side; then perhaps further fields.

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

// A position as a list of lists, in OCaml or in Python. JSON and NumPy count as Python.
//
//   [|[|Pion Noir; Vide|]; [|Vide; Pion Blanc|]|]     [[1, 0], [0, -1]]     [['X', ' '], [None, 'O']]     ["X-", "-O"]

/// Whether the line holds the outer bracket of a list, whatever comes before it.
bool opens_ocaml(const Line& line);
bool opens_python(const Line& line);
/// Whether the line could go on with a list that is open.
bool continues_ocaml(const Line& line);
bool continues_python(const Line& line);

/// Reads the first list after the cursor, and goes past its last bracket.
Reading read_nested_list(Cursor& cursor, bool is_ocaml);

// A position as a JSON object or a Python dictionary, {"board": "XO-OX----", "side": "X"}, and arrays of positions.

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
