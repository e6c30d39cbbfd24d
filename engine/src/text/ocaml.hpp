// A position as an OCaml value: [|[|Pion Noir; Vide|]; [|Vide; Pion Blanc|]|].
#pragma once

#include <optional>
#include <vector>

#include "othorro/reader.hpp"
#include "text/cursor.hpp"

namespace othorro::text {

/// Whether the line holds the outer "[|" of a value, whatever comes before it.
bool opens_ocaml(const Line& line);
/// Whether it could go on with a value that is open.
bool continues_ocaml(const Line& line);
/// Whether it is a phrase typed at the toplevel, or the answer to one that gives no value.
bool is_toplevel_talk(const Line& line);

/// Reads a value a line at a time.
class OcamlValue {
 public:
  explicit OcamlValue(Topology topology) : topology_(topology) {}

  /// The position, once `line` closes the value.
  std::optional<ParsedPosition> read(const Line& line);

 private:
  void read_token(Cursor& cursor);
  void add(const Cursor& where, Cell cell);
  void close_row(const Cursor& where);
  ParsedPosition finish(Cursor& cursor) const;

  Topology topology_;
  std::uint64_t first_line_ = 0;
  int depth_ = 0;  // Of open arrays.
  bool after_pion_ = false;
  std::size_t size_ = 0;  // The length of the first row, once that is closed.
  std::size_t rows_ = 0;
  std::vector<Cell> cells_;
};

}  // namespace othorro::text
