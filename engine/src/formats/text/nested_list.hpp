// A position as a list of lists, in OCaml or in Python. JSON and NumPy count as Python.
//
//   [|[|Pion Noir; Vide|]; [|Vide; Pion Blanc|]|]     [[1, 0], [0, -1]]     [['X', ' '], [None, 'O']]     ["X-", "-O"]
#pragma once

#include "formats/text/symbols.hpp"

namespace othorro::text {

/// Whether the line holds the outer bracket of a list, whatever comes before it.
bool opens_ocaml(const Line& line);
bool opens_python(const Line& line);
/// Whether the line could go on with a list that is open.
bool continues_ocaml(const Line& line);
bool continues_python(const Line& line);

/// Reads the first list after the cursor, and goes past its last bracket.
Reading read_nested_list(Cursor& cursor, bool is_ocaml);

}  // namespace othorro::text
