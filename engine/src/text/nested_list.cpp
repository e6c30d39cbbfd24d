#include "text/nested_list.hpp"

#include <algorithm>

#include "othorro/limits.hpp"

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

/// Whether a list's square could start here.
bool is_python_square(Cursor cursor) {
  const char next = cursor.peek();
  return is_digit(next) || next == '"' || next == '\'' || cursor.take("none") || cursor.take("null") ||
         (is_square(next) && !has_prose(cursor.take_until(" ,]")));
}

bool opens_python(const Line& line) {
  Cursor cursor(line);
  cursor.take_until("[");
  if (!cursor.take("[")) return false;
  cursor.skip();
  if (cursor.at_end()) return !has_prose(line.text) || line.text.find_first_of("=(:") != std::string::npos;
  if (cursor.take("[")) {
    cursor.skip();
    return cursor.at_end() || is_python_square(cursor);
  }
  // Strings for rows: two on the line tell them from a row in quotes.
  const std::string_view first = cursor.take_quoted().value_or("");
  cursor.skip(" ,");
  return first.size() >= min_size && only_squares(first) && first != "--" && cursor.take_quoted();
}

bool continues_python(const Line& line) {
  Cursor cursor(line);
  cursor.skip(" ,");
  if (cursor.take("[")) return !cursor.take("[");
  return cursor.peek() == ']' || is_python_square(cursor);
}

}  // namespace

bool opens_list(const Line& line, Syntax syntax) {
  return syntax == Syntax::ocaml ? opens_ocaml(line) : opens_python(line);
}

bool continues_list(const Line& line, Syntax syntax) {
  return syntax == Syntax::ocaml ? continues_ocaml(line) : continues_python(line);
}

bool is_toplevel_talk(const Line& line) {
  return line.text.ends_with(": unit = ()") ||
         (line.text.ends_with(";;") && has_prose(line.text) && !continues_ocaml(line));
}

std::optional<Reading> NestedList::read(Cursor& cursor) {
  const bool is_ocaml = syntax_ == Syntax::ocaml;
  if (depth_ == 0) {
    first_line_ = cursor.line_number();
    cursor.advance(cursor.rest().find(is_ocaml ? "[|" : "["));
  }
  const std::string_view gaps = is_ocaml ? ocaml_gaps : " ,;";
  for (cursor.skip(gaps); !cursor.at_end(); cursor.skip(gaps)) {
    is_ocaml ? read_ocaml_token(cursor) : read_python_token(cursor);
    if (depth_ == 0) return finish(cursor);
  }
  return std::nullopt;
}

void NestedList::read_python_token(Cursor& cursor) {
  const Cursor start = cursor;
  const std::string_view word = Cursor(cursor).take_until(" ,;]");
  if (cursor.take("]")) {
    if (--depth_ == 1) close_row(start);
  } else if (depth_ < 2 && cursor.take("[")) {
    ++depth_;
  } else if (const std::optional<std::string_view> quoted = cursor.take_quoted()) {
    Cursor inside = start;
    inside.advance();
    if (trimmed(*quoted).empty() && depth_ == 2) return add(start, Cell::empty);
    while (inside.rest().size() > cursor.rest().size() + 1) {
      if (!inside.take(" ")) add(start, alphabet_.read_symbol(inside));
    }
    if (depth_ == 1) close_row(start);
  } else if (word == "..." && (alphabet_.has_numbers() || depth_ == 1)) {
    start.fail("NumPy cut this array short; print its tolist() instead");
  } else if (depth_ < 2) {
    start.expected("'[' or ']'");
  } else if (cursor.take("none") || cursor.take("null")) {
    add(start, Cell::empty);
  } else {
    const bool is_numeric = is_digit(cursor.peek()) || (word.size() > 1 && word[0] == '-' && is_digit(word[1]));
    add(start, is_numeric ? alphabet_.read_number(cursor) : alphabet_.read_symbol(cursor));
  }
}

void NestedList::read_ocaml_token(Cursor& cursor) {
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

void NestedList::add(const Cursor& where, Cell cell) {
  const std::size_t column = cells_.size() - rows_ * size_;
  if (column == max_size) where.fail("the row is too long: boards go up to size " + std::to_string(max_size));
  cells_.push_back(cell);
}

void NestedList::close_row(const Cursor& where) {
  const std::size_t length = cells_.size() - rows_ * size_;
  if (length == 0) where.expected("a square");
  if (rows_ == 0) size_ = length;
  const std::string size = std::to_string(size_);
  if (length != size_) where.fail("expected " + size + " squares in this row, not " + std::to_string(length));
  if (++rows_ > size_) where.fail("expected " + size + " rows of " + size + " squares, but there are more");
}

Reading NestedList::finish(const Cursor& where) const {
  const std::string size = std::to_string(size_);
  if (rows_ != size_) where.fail("expected " + size + " rows of " + size + " squares, not " + std::to_string(rows_));
  return {{make_position(where, static_cast<int>(size_), topology_, cells_), false, first_line_}, alphabet_};
}

}  // namespace othorro::text
