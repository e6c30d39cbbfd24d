// Squares, moves and move lists.
#include <algorithm>
#include <sstream>

#include "othorro/engine.hpp"
#include "othorro/line_reader.hpp"
#include "othorro/notation.hpp"
#include "othorro/reader.hpp"
#include "text/cursor.hpp"

namespace othorro {
namespace {

using text::Cursor;

/// Beyond every board. Numbers are capped here, so that no text overflows one.
constexpr int far_away = 10'000;

int capped_value(std::string_view digits) {
  int value = 0;
  for (const char digit : digits) value = std::min(value * 10 + (digit - '0'), far_away);
  return value;
}

/// Any integer, wrapped on a torus. OCaml writes a negative one in brackets.
int read_coordinate(Cursor& cursor, const Position& board) {
  const int size = board.size();
  cursor.skip();
  const Cursor start = cursor;
  const bool bracketed = cursor.take("(");
  const bool negative = cursor.take("-");
  const std::string_view digits = cursor.take_while(text::is_digit);
  if (digits.empty()) cursor.expected("a number, as in (1,4)");
  if (bracketed && !cursor.take(")")) cursor.expected("')'");
  cursor.skip();

  int wrapped = 0;
  for (const char digit : digits) wrapped = (wrapped * 10 + (digit - '0')) % size;
  const int value = capped_value(digits);
  if (board.topology() == Topology::flat && (value >= size || (negative && value > 0))) {
    start.fail("expected a coordinate from 0 to " + std::to_string(size - 1) + ": flat coordinates do not wrap");
  }
  return negative ? (size - wrapped) % size : wrapped;
}

Square read_square(Cursor& cursor, const Position& board) {
  if (cursor.take("(")) {
    const int row = read_coordinate(cursor, board);
    if (!cursor.take(",")) cursor.expected("',' between the row and the column");
    const int column = read_coordinate(cursor, board);
    if (!cursor.take(")")) cursor.expected("')'");
    return {row, column};
  }

  const Cursor start = cursor;
  const std::string_view letters = cursor.take_while(text::is_letter);
  if (letters.empty()) cursor.expected("a square, such as e2 or (1,4)");
  const std::string_view digits = cursor.take_while(text::is_digit);
  if (digits.empty()) cursor.expected("a row number after the column, as in e2");

  int column = 0;
  for (const char letter : letters) column = std::min(column * 26 + (text::lower(letter) - 'a' + 1), far_away);
  const Square square{capped_value(digits) - 1, column - 1};
  const int last = board.size() - 1;
  if (square.row < 0 || square.row > last || square.column > last) {
    const std::string name(start.rest().substr(0, std::min<std::size_t>(letters.size() + digits.size(), 20)));
    start.fail(name + " is off the board: expected a square from a1 to " + to_string(Square{last, last}));
  }
  return square;
}

/// No column's name starts like a pass, so the two may be run together.
Move read_move(Cursor& cursor, const Position& board) {
  if (cursor.take("pass") || cursor.take("pa") || cursor.take("ps") || cursor.take("--")) return Move::pass();
  return read_square(cursor, board);
}

/// Goes past what may stand between moves: spaces, commas, the marks of an OCaml list, and numbers such as "12.".
void skip_separators(Cursor& cursor) {
  constexpr std::string_view separators = " ,;[]";
  cursor.skip(separators);
  Cursor ahead = cursor;
  if (ahead.take_while(text::is_digit).empty() || !ahead.take(".")) return;
  cursor = ahead;
  cursor.skip(separators);
}

/// Calls `visit(move, where)` for each move of the text.
template <class Visit>
void for_each_move(std::string_view moves, const Position& board, const Visit& visit) {
  std::istringstream input{std::string(moves)};
  LineReader reader(input);
  while (const std::optional<std::string> raw = reader.next()) {
    const text::Line line{reader.line(), text::tidy(*raw)};
    Cursor cursor(line);
    for (skip_separators(cursor); !cursor.at_end(); skip_separators(cursor)) {
      const Cursor where = cursor;
      visit(read_move(cursor, board), where);
    }
  }
}

template <class Read>
auto read_whole(std::string_view word, const Position& board, const Read& read) {
  const text::Line line{1, text::tidy(word)};
  Cursor cursor(line);
  cursor.skip();
  const auto result = read(cursor, board);
  cursor.skip(" \r");
  if (!cursor.at_end()) cursor.expected("nothing after the move");
  return result;
}

}  // namespace

Square parse_square(std::string_view text, const Position& board) { return read_whole(text, board, read_square); }

Move parse_move(std::string_view text, const Position& board) { return read_whole(text, board, read_move); }

std::vector<Move> parse_moves(std::string_view text, const Position& board) {
  std::vector<Move> moves;
  for_each_move(text, board, [&](Move move, const Cursor&) { moves.push_back(move); });
  return moves;
}

Replay play_moves(const Engine& engine, const Position& start, std::string_view text) {
  Replay replay{start, {}};
  const auto play = [&](Move move) {
    replay.position = engine.play(replay.position, move);
    replay.moves.push_back(move);
  };
  int number = 0;
  int closing_passes = 0;
  for_each_move(text, start, [&](Move move, const Cursor& where) {
    ++number;
    const Status status = engine.status(replay.position);
    if (status == Status::over && move.is_pass() && ++closing_passes <= 2) return;
    if (status == Status::pass && !move.is_pass()) play(Move::pass());
    try {
      play(move);
    } catch (const Error& error) {
      where.fail("move " + std::to_string(number) + ": " + error.what());
    }
  });
  return replay;
}

}  // namespace othorro
