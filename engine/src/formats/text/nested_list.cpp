#include "formats/text/notations.hpp"
#include "othorro/limits.hpp"

namespace othorro::text {
namespace {

constexpr std::string_view ocaml_gaps = " ;()\n";

/// A constructor in lower case, without the modules that qualify it.
std::string take_constructor(Cursor& cursor) {
  std::string_view name = cursor.skip(ocaml_gaps).take_while(is_name_character);
  while (!name.empty() && cursor.take(".")) name = cursor.take_while(is_name_character);
  return lower(name);
}

/// Whether a list's square could start here.
bool is_python_square(Cursor cursor) {
  const char next = cursor.peek();
  return is_digit(next) || next == '"' || next == '\'' || cursor.take("none") || cursor.take("null") ||
         (is_square(next) && !has_prose(cursor.take_until(" ,]")));
}

Cell read_ocaml_square(Cursor& cursor) {
  Cursor start = cursor;
  const std::string name = take_constructor(cursor);
  if (name == "vide") return Cell::empty;
  if (name != "pion") start.expected("Vide, Pion Noir, Pion Blanc or '|]'");
  start = cursor.skip(ocaml_gaps);
  const std::string colour = take_constructor(cursor);
  if (colour != "noir" && colour != "blanc") start.expected("Noir or Blanc after Pion");
  return colour == "noir" ? Cell::black : Cell::white;
}

/// A string may hold several squares.
void read_python_squares(Cursor& cursor, Alphabet& alphabet, std::vector<Cell>& row) {
  Cursor inside = cursor;
  if (const std::optional<std::string_view> quoted = cursor.take_quoted()) {
    if (trimmed(*quoted).empty()) row.push_back(Cell::empty);
    for (inside.advance(); inside.skip().offset() + 1 < cursor.offset();) row.push_back(alphabet.read_symbol(inside));
  } else if (cursor.take("none") || cursor.take("null")) {
    row.push_back(Cell::empty);
  } else {
    inside.take("-");
    row.push_back(is_digit(inside.peek()) ? alphabet.read_number(cursor) : alphabet.read_symbol(cursor));
  }
}

}  // namespace

bool opens_ocaml(const Line& line) {
  const std::size_t open = line.text.find("[|");
  if (open == std::string::npos) return false;
  Cursor cursor(line, open + 2);
  return cursor.skip().at_end() || cursor.take("[|");
}

bool continues_ocaml(const Line& line) {
  if (opens_ocaml(line)) return false;
  if (line.text.find("[|") != std::string::npos || line.text.find("|]") != std::string::npos) return true;
  Cursor cursor(line);
  const std::string name = take_constructor(cursor);
  return name == "vide" || name == "pion" || ((name == "noir" || name == "blanc") && cursor.peek() == ';') ||
         trimmed(line.text, ocaml_gaps) == "...";
}

bool opens_python(const Line& line) {
  Cursor cursor(line);
  cursor.take_until("[{");
  if (!cursor.take("[")) return false;
  if (cursor.skip().at_end()) return !has_prose(line.text) || line.text.find_first_of("=(:") != std::string::npos;
  if (cursor.take("[")) return cursor.skip().at_end() || is_python_square(cursor);
  // Strings for rows: two on the line tell them from a row in quotes.
  const std::string_view first = cursor.take_quoted().value_or("");
  const std::optional<std::string_view> second = cursor.skip(" ,").take_quoted();
  return first.size() >= min_size && only_squares(first) && first != "--" && second && !parse_side(*second);
}

bool continues_python(const Line& line) {
  Cursor cursor(line);
  if (cursor.skip(" ,(").take("[")) return !cursor.take("[");
  return cursor.peek() == ']' || is_python_square(cursor);
}

Reading read_nested_list(Cursor& cursor, bool is_ocaml) {
  const std::string_view opening = is_ocaml ? "[|" : "[";
  cursor.advance(cursor.rest().find(opening) + opening.size());
  const std::uint64_t first_line = cursor.line_number();
  Alphabet alphabet;
  Cursor last = cursor;  // At the last square or closing bracket.
  const auto goes_on = [&](bool may_have_dots) {
    last = cursor.skip(is_ocaml ? ocaml_gaps : " ,;\n");
    if (cursor.at_end()) cursor.expected(is_ocaml ? "the rest of the OCaml value" : "the rest of the list");
    if (!may_have_dots && cursor.take("...")) {
      last.fail(is_ocaml ? "the toplevel cut this value short; type #print_length 100000;; there and print it again"
                         : "NumPy cut this array short; print its tolist() instead");
    }
    return !cursor.take(is_ocaml ? "|]" : "]");
  };

  std::vector<Cell> cells;
  std::size_t size = 0;
  while (goes_on(false)) {
    std::vector<Cell> row;
    if (cursor.take(opening)) {
      while (goes_on(!is_ocaml && !alphabet.has_numbers())) {
        is_ocaml ? row.push_back(read_ocaml_square(cursor)) : read_python_squares(cursor, alphabet, row);
      }
    } else if (!is_ocaml && Cursor(cursor).take_quoted()) {
      read_python_squares(cursor, alphabet, row);
    }
    if (row.empty()) last.expected("a row of squares");
    if (row.size() > max_size) last.fail("the row is too long: boards go up to size " + std::to_string(max_size));
    if (size == 0) size = row.size();
    if (row.size() != size) last.fail(wrong_row(size, row.size()));
    cells.insert(cells.end(), row.begin(), row.end());
  }
  if (cells.size() != size * size) last.fail(wrong_rows(size, cells.size() / size));
  return {{make_position(last, static_cast<int>(size), cells), false, first_line}, alphabet};
}

}  // namespace othorro::text
