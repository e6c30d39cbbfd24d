#include "text/one_line.hpp"

#include <algorithm>

#include "othorro/limits.hpp"
#include "text/symbols.hpp"

namespace othorro::text {
namespace {

constexpr std::string_view field_gaps = " ,\"";
constexpr std::string_view word_ends = " ,\";";

/// Goes past the board: one word, or n words of n squares that spaces or slashes part.
std::string_view take_board(Cursor& cursor) {
  const std::string_view text = cursor.rest();
  Cursor ahead = cursor;
  const std::size_t size = ahead.take_while(is_square).size();
  std::size_t rows = 1;
  while (rows < size && (ahead.take(" ") || ahead.take("/")) && ahead.take_while(is_square).size() == size) ++rows;
  if (size >= 2 && rows == size) cursor = ahead;
  cursor.take_until(word_ends);
  return text.substr(0, text.size() - cursor.rest().size());
}

Position read_start(Cursor& cursor, Topology topology) {
  cursor.skip();
  const Cursor where = cursor;
  const std::string_view digits = cursor.take_while(is_digit);
  if (digits.empty()) cursor.expected("a size, as in start:8");
  if (digits.size() > 9) where.fail("expected a size from 2 to " + std::to_string(max_size));
  try {
    return Position::start(std::stoi(std::string(digits)), topology);
  } catch (const Error& error) {
    where.fail(error.what());
  }
}

Position read_squares(Cursor& cursor, Topology topology) {
  const Cursor start = cursor;
  const std::string_view board = take_board(cursor);
  const bool in_rows = board.size() == board.find_first_of(" /") * (board.find_first_of(" /") + 1) - 1;
  std::vector<Cell> cells;
  Cursor square = start;
  do {
    if (in_rows) square.skip(" /");
    cells.push_back(read_cell(square));
  } while (square.rest().size() > cursor.rest().size());

  const std::optional<int> size = side_length(cells.size());
  if (size) return make_position(start, *size, topology, cells);
  const std::string found = std::to_string(cells.size());
  if (cells.size() > std::size_t{max_size} * max_size) {
    start.fail(found + " squares are too many: boards go up to size " + std::to_string(max_size));
  }
  cursor.fail("expected n*n squares (4, 9, 16, ... for a size from 2 to " + std::to_string(max_size) +
              "), then a space and the side, but the board has " + found);
}

std::optional<Side> read_side(Cursor& cursor) {
  cursor.skip(field_gaps);
  if (cursor.take(";")) return side_stated_in(cursor.take_until(";"));
  if (cursor.at_end()) return std::nullopt;
  const Cursor start = cursor;
  const std::optional<Side> side = parse_side(cursor.take_until(word_ends));
  if (!side) start.expected("the side to move (X, O, black or white)");
  cursor.skip(field_gaps);
  if (cursor.take("to move") || cursor.take("to play")) cursor.skip(field_gaps);
  if (!cursor.at_end() && cursor.peek() != ';') cursor.expected("';' or the end of the line after the side");
  return side;
}

}  // namespace

bool is_one_line(const Line& line) {
  Cursor cursor(line);
  cursor.skip(field_gaps);
  if (cursor.take("start:")) {
    const bool spaced = cursor.take(" ");  // "Start: move 1" is a title.
    return spaced ? is_digit(cursor.peek()) : !cursor.at_end();
  }
  const std::string_view board = take_board(cursor);
  const std::size_t squares = std::count_if(board.begin(), board.end(), is_square);
  if (squares < 3 || 3 * squares < 2 * board.size() || (squares == 3 && board.size() == 3)) return false;
  if (squares > std::size_t{max_size} * max_size) return true;

  cursor.skip(field_gaps);
  if (cursor.peek() == ';') return true;
  const std::string_view word = cursor.take_until(word_ends);
  if (parse_side(word)) return true;
  // After a long board, one more word is a mistyped side, unless it is the number of a row.
  cursor.skip(field_gaps);
  return squares >= 9 && !word.empty() && is_letter(word[0]) && (cursor.at_end() || cursor.peek() == ';');
}

ParsedPosition read_one_line(const Line& line, Topology topology) {
  Cursor cursor(line);
  cursor.skip(field_gaps);
  Position position = cursor.take("start:") ? read_start(cursor, topology) : read_squares(cursor, topology);
  const std::optional<Side> side = read_side(cursor);
  position.set_side(side.value_or(Side::black));
  return {std::move(position), side.has_value(), line.number};
}

}  // namespace othorro::text
