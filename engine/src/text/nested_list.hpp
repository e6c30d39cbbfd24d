// A position as a list of lists, in OCaml or in Python:
//
//   [|[|Pion Noir; Vide|]; [|Vide; Pion Blanc|]|]     [[1, 0], [0, -1]]     [['X', ' '], [None, 'O']]     ["X-", "-O"]
#pragma once

#include <optional>
#include <vector>

#include "text/cursor.hpp"
#include "text/symbols.hpp"

namespace othorro::text {

/// JSON and NumPy count as Python.
enum class Syntax : std::uint8_t { ocaml, python };

/// Whether the line holds the outer bracket of a list, whatever comes before it.
bool opens_list(const Line& line, Syntax syntax);
/// Whether it could go on with a list that is open.
bool continues_list(const Line& line, Syntax syntax);
/// Whether it is a phrase typed at OCaml's toplevel, or the answer to one that gives no value.
bool is_toplevel_talk(const Line& line);

/// Reads a list a line at a time.
class NestedList {
 public:
  NestedList(Syntax syntax, Topology topology) : syntax_(syntax), topology_(topology) {}

  /// Goes to the end of the line, or past the last bracket, and then gives the position.
  std::optional<Reading> read(Cursor& cursor);

 private:
  void read_ocaml_token(Cursor& cursor);
  void read_python_token(Cursor& cursor);
  void add(const Cursor& where, Cell cell);
  void close_row(const Cursor& where);
  [[nodiscard]] Reading finish(const Cursor& where) const;

  Syntax syntax_;
  Topology topology_;
  Alphabet alphabet_;
  std::uint64_t first_line_ = 0;
  int depth_ = 0;  // Of open lists.
  bool after_pion_ = false;
  std::size_t size_ = 0;  // The length of the first row, once that is closed.
  std::size_t rows_ = 0;
  std::vector<Cell> cells_;
};

}  // namespace othorro::text
