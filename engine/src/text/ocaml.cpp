#include "text/ocaml.hpp"

#include <algorithm>

#include "othorro/limits.hpp"
#include "text/symbols.hpp"

namespace othorro::text {
namespace {

constexpr std::string_view ocaml_gaps = " ;()";

bool is_name_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

/// A constructor in lower case, without the modules that qualify it.
std::string take_constructor(Cursor& cursor) {
  std::string_view name = cursor.take_while(is_name_character);
  while (!name.empty() && cursor.take(".")) name = cursor.take_while(is_name_character);
  return lower(name);
}

}  // namespace

bool opens_ocaml(const Line& line) {
  const std::size_t open = line.text.find("[|");
  if (open == std::string::npos) return false;
  Cursor cursor(line);
  cursor.advance(open + 2);
  cursor.skip();
  return cursor.at_end() || cursor.take("[|");
}

bool continues_ocaml(const Line& line) {
  if (opens_ocaml(line)) return false;
  if (line.text.find("[|") != std::string::npos || line.text.find("|]") != std::string::npos) return true;
  Cursor cursor(line);
  cursor.skip(ocaml_gaps);
  if (cursor.rest() == "...") return true;
  const std::string name = take_constructor(cursor);
  return name == "vide" || name == "pion" || ((name == "noir" || name == "blanc") && cursor.peek() == ';');
}

bool is_toplevel_talk(const Line& line) {
  const bool has_words =
      std::any_of(line.text.begin(), line.text.end(), [](char c) { return is_letter(c) && !is_square(c); });
  return line.text.ends_with(": unit = ()") || (line.text.ends_with(";;") && has_words && !continues_ocaml(line));
}

std::optional<ParsedPosition> OcamlValue::read(const Line& line) {
  Cursor cursor(line);
  if (depth_ == 0) {
    first_line_ = line.number;
    cursor.advance(line.text.find("[|"));
  }
  for (cursor.skip(ocaml_gaps); !cursor.at_end(); cursor.skip(ocaml_gaps)) {
    read_token(cursor);
    if (depth_ == 0) return finish(cursor);
  }
  return std::nullopt;
}

void OcamlValue::read_token(Cursor& cursor) {
  const Cursor start = cursor;
  if (cursor.take("...")) {
    start.fail("the toplevel cut this value short; type #print_length 100000;; there and print it again");
  }
  if (after_pion_) {
    const std::string colour = take_constructor(cursor);
    if (colour != "noir" && colour != "blanc") start.expected("Noir or Blanc after Pion");
    add(start, colour == "noir" ? Cell::black : Cell::white);
    after_pion_ = false;
  } else if (cursor.take("|]")) {
    if (--depth_ == 1) close_row(start);
  } else if (depth_ < 2) {
    if (!cursor.take("[|")) start.expected("'[|' or '|]'");
    ++depth_;
  } else if (const std::string name = take_constructor(cursor); name == "vide") {
    add(start, Cell::empty);
  } else if (name == "pion") {
    after_pion_ = true;
  } else {
    start.expected("Vide, Pion Noir, Pion Blanc or '|]'");
  }
}

void OcamlValue::add(const Cursor& where, Cell cell) {
  const std::size_t column = cells_.size() - rows_ * size_;
  if (column == max_size) where.fail("the row is too long: boards go up to size " + std::to_string(max_size));
  cells_.push_back(cell);
}

void OcamlValue::close_row(const Cursor& where) {
  const std::size_t length = cells_.size() - rows_ * size_;
  if (length == 0) where.expected("a square");
  if (rows_ == 0) size_ = length;
  const std::string size = std::to_string(size_);
  if (length != size_) where.fail("expected " + size + " squares in this row, not " + std::to_string(length));
  if (++rows_ > size_) where.fail("expected " + size + " rows of " + size + " squares, but there are more");
}

ParsedPosition OcamlValue::finish(Cursor& cursor) const {
  const std::string size = std::to_string(size_);
  if (rows_ != size_) cursor.fail("expected " + size + " rows of " + size + " squares, not " + std::to_string(rows_));
  Position position = make_position(cursor, static_cast<int>(size_), topology_, cells_);

  cursor.skip(" ;),");
  const std::optional<Side> side = side_stated_in(cursor.rest());
  if (!side && !cursor.at_end()) cursor.expected("the side to move or the end of the line");
  position.set_side(side.value_or(Side::black));
  return {std::move(position), side.has_value(), first_line_};
}

}  // namespace othorro::text
