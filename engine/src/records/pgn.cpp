// Portable Game Notation, as Othello borrows it from chess, and its FEN boards.
#include <algorithm>

#include "othorro/limits.hpp"
#include "othorro/number.hpp"
#include "records/formats.hpp"
#include "text/symbols.hpp"

namespace othorro::records {
namespace {

using text::Cursor;
using text::Line;

constexpr int classic_size = 8;

bool starts_at_move_one(const Line& line) { return text::trimmed(line.text).starts_with("1."); }

/// The comments and variations that the line opens, less those that it closes.
int open_asides(const Line& line, bool& in_comment) {
  int variations = 0;
  for (const char c : line.text) {
    if (!in_comment && (c == ';' || c == '%')) break;
    if (c == '{' || c == '}') in_comment = c == '{';
    if (!in_comment) variations += (c == '(') - (c == ')');
  }
  return variations;
}

}  // namespace

bool opens_pgn(const Line& line) {
  Cursor cursor(line);
  cursor.skip();
  return text::take_tag(cursor).has_value();
}

std::vector<Line> take_move_text(text::Lookahead& lines, bool has_tags) {
  std::vector<Line> taken;
  std::size_t bytes = 0;
  int variations = 0;
  bool in_comment = false;
  bool has_moves = false;
  while (!lines[0].is_unreadable() && bytes <= max_line_bytes) {
    Line line = lines[0].with_comment();
    if (opens_pgn(line)) break;
    if (!in_comment && variations <= 0) {
      const bool after_gap = lines[0].after_gap && !taken.empty();
      const text::LeadingMoves found = text::leading_moves(line);
      const bool is_aside = text::trimmed(line.text).find_first_of("{(;*") == 0 && !GgfReader::opens(line);
      const bool is_move_text = found.count > 0 || found.is_whole || is_aside;
      const bool is_position = lines[0].kind != text::Kind::words && lines[0].kind != text::Kind::row;
      if (!is_move_text && (after_gap || is_position)) break;
      if ((has_moves && starts_at_move_one(line)) || (after_gap && !has_tags)) break;
      has_moves = has_moves || found.count > 0;
    }
    variations += open_asides(line, in_comment);
    bytes += line.text.size();
    taken.push_back(std::move(line));
    lines.drop(1);
  }
  if (bytes > max_line_bytes) Cursor(taken.front()).fail("the game is longer than the limit of 1 MiB");
  return taken;
}

GameRecord read_pgn(const Engine& engine, text::Lookahead& lines) {
  const std::uint64_t first_line = lines[0].line.number;
  std::optional<Line> fen;
  std::optional<Line> after_tags;
  do {
    const Line line = lines.take().with_comment();
    Cursor cursor(line);
    for (cursor.skip(); const std::optional<text::Tag> tag = text::take_tag(cursor); cursor.skip()) {
      if (tag->name != "fen") continue;
      fen = {line.number, std::string(tag->value.data() - line.text.data(), ' ').append(tag->value)};
    }
    if (!text::trimmed(text::uncommented(cursor.rest())).empty()) after_tags = cursor.rest_as_line();
  } while (!after_tags && !lines[0].is_unreadable() && opens_pgn(lines[0].with_comment()));

  std::vector<Line> moves = take_move_text(lines, true);
  if (after_tags) moves.insert(moves.begin(), *after_tags);
  const Position start = fen ? read_fen(Cursor(*fen), Topology::flat) : Position::start(classic_size, Topology::flat);
  return make_record(start, text::play_lines(engine, start, moves, text::Dialect::pgn), first_line);
}

bool is_fen(const Line& line) {
  const std::string_view text = text::trimmed(line.text);
  const std::string_view rows = text.substr(0, text.find(' '));
  return std::count(rows.begin(), rows.end(), '/') >= 3 && rows.find_first_not_of("pP/0123456789") == rows.npos &&
         rows.find_first_of("pP") != rows.npos;
}

Position read_fen(Cursor cursor, Topology topology) {
  cursor.skip();
  const Cursor start = cursor;
  const std::string_view rows = Cursor(cursor).take_until(" ");
  const std::size_t size = std::count(rows.begin(), rows.end(), '/') + 1;
  if (size < min_size || size > max_size) start.fail("expected a FEN of 2 to 64 rows, with a '/' between them");

  std::vector<Cell> cells;
  for (std::size_t done = 0; done < size; ++done, cursor.take("/")) {
    const Cursor where = cursor;
    std::vector<Cell> row;
    while (!cursor.at_end() && cursor.peek() != '/' && cursor.peek() != ' ' && row.size() <= size) {
      const bool is_white = cursor.peek() == 'P';
      if (cursor.take("p")) {
        row.push_back(is_white ? Cell::white : Cell::black);
        continue;
      }
      const Cursor at_count = cursor;
      const std::optional<int> empty = number_in<int>(cursor.take_while(text::is_digit), 1, max_size);
      if (!empty) at_count.expected("p for Black, P for White or a count of empty squares");
      row.insert(row.end(), *empty, Cell::empty);
    }
    if (row.size() != size) where.fail("expected " + std::to_string(size) + " squares in this row of the FEN");
    cells.insert(cells.begin(), row.begin(), row.end());  // The last row comes first.
  }

  Position position = text::make_position(start, static_cast<int>(size), topology, cells);
  cursor.skip();
  const bool black_moves = cursor.take("b");
  if (!black_moves && !cursor.take("w")) cursor.expected("the side to move, b or w");
  position.set_side(black_moves ? Side::black : Side::white);
  return position;
}

}  // namespace othorro::records
