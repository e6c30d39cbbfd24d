#include <algorithm>

#include "formats/text/moves.hpp"
#include "formats/text/notations.hpp"
#include "othorro/limits.hpp"
#include "othorro/number.hpp"

namespace othorro::text {
namespace {

constexpr std::string_view field_gaps = " ,\"'[]()";
constexpr std::string_view word_ends = " ,\"']);";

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

/// A cursor at the first board that comes after other fields and has a side after it.
std::optional<Cursor> find_board_inside(const Line& line) {
  constexpr int most_fields_before = 8;
  constexpr std::size_t fewest_squares = 9;
  constexpr std::string_view gaps = " ,\"'[(:=;";
  Cursor cursor(line);
  for (int field = 0; field < most_fields_before; ++field) {
    // What looks like squares is no field to pass over, but a part of a faulty board or of a row.
    const bool is_empty_cell = field == 0 && cursor.take(";") && cursor.rest().find(';') < cursor.rest().find(' ');
    const std::string_view before = is_empty_cell ? ";" : cursor.skip(gaps).take_until(gaps);
    if (before.empty() || (!is_empty_cell && before != "0" && lower(before) != "bo" && only_squares(before))) break;
    Cursor ahead = cursor.skip(gaps);
    std::string board(take_board(ahead));
    std::erase_if(board, [](char c) { return c == ' ' || c == '/'; });
    if (board.size() < fewest_squares || !side_length(board.size()) || !only_squares(board)) continue;
    const std::string_view side = ahead.skip(" ,;\"'[]()").take_until(word_ends);
    if (parse_side(side) && side != "0") return cursor;  // A '0' may be the number of a row.
  }
  return std::nullopt;
}

Position read_start(Cursor& cursor) {
  const Cursor where = cursor.skip();
  const std::optional<int> size = number_in<int>(cursor.take_while(is_digit));
  if (!size) where.fail("expected a size from 2 to " + std::to_string(max_size) + ", as in start:8");
  return where.blame([&] { return Position::start(*size); });
}

Position read_squares(Cursor& cursor, Alphabet& alphabet) {
  const Cursor start = cursor;
  const std::string_view board = take_board(cursor);
  // One square too many is the side, unless a side follows: then it is a typing mistake.
  const std::string_view after = trimmed(cursor.rest(), field_gaps);
  const bool has_side_after = side_stated_in(after.substr(0, after.find(';', 1))).has_value();
  if (has_side_attached(board) && (after.empty() || after[0] == ';') && !has_side_after) {
    cursor = start;
    cursor.advance(board.size() - 1);
  }
  const bool in_rows = board.size() == board.find_first_of(" /") * (board.find_first_of(" /") + 1) - 1;
  std::vector<Cell> cells;
  Cursor square = start;
  do {
    if (in_rows) square.skip(" /");
    cells.push_back(alphabet.read_symbol(square));
  } while (square.rest().size() > cursor.rest().size());

  const std::optional<int> size = side_length(cells.size());
  if (size) return make_position(start, *size, cells);
  cursor.fail("expected n*n squares (4, 9, 16, ... for a size from 2 to " + std::to_string(max_size) +
              "), then a space and the side, but the board has " + std::to_string(cells.size()));
}

/// Fields after the side are left alone, unless they are moves or cast doubt on the board.
void read_fields(Cursor& cursor, Reading& reading) {
  Cursor ahead = cursor;  // The topology may stand before the moves, or after them.
  reading.topology = topology_named(ahead.take_until(" "));
  if (reading.topology) cursor = ahead.skip();
  const std::string_view fields = cursor.rest().substr(0, cursor.rest().find(';'));
  const std::vector<std::string_view> words = split(fields, field_gaps);
  const bool second_side = !words.empty() && words[0] != "0" && words[0] != "#" && parse_side(words[0]);
  const auto is_board = [](std::string_view word) {
    return word.size() >= 4 && only_squares(word) && !is_number(word);
  };
  if (second_side || std::any_of(words.begin(), words.end(), is_board)) {
    cursor.fail("expected one board and one side on a line; a ';' sets other text apart");
  }
  // One move among other fields is more likely the best move than a game.
  const LeadingMoves found = leading_moves({0, std::string(fields)});
  if (found.count > 0 && !reading.topology) reading.topology = topology_named(words.back());
  if (found.count > (found.is_whole ? 0 : 1) || lower(trimmed(fields)) == "pass") {
    const auto is_figure = [](std::string_view word) {
      return trimmed(word, "+-.0123456789").empty() || topology_named(word);
    };
    const auto last_move = found.is_whole ? words.rbegin() : std::find_if_not(words.rbegin(), words.rend(), is_figure);
    const bool has_figures = last_move != words.rbegin() && last_move != words.rend();
    reading.moves = cursor.excerpt(has_figures ? std::prev(last_move)->data() - fields.data() : fields.size());
    cursor.advance(reading.moves->text.size());
  }
  reading.fields = cursor.rest();
}

void read_side(Cursor& cursor, Reading& reading) {
  const Cursor start = cursor.skip(field_gaps);
  if (cursor.take(";")) {
    const std::optional<StatedSide> side = side_stated_in(cursor.take_until(";"));
    if (side) reading.set_side(start, *side);
    reading.fields = (side ? cursor : start).rest();
  } else if (!cursor.at_end()) {
    const std::string_view word = cursor.take_until(word_ends);
    const std::optional<Side> side = parse_side(word);
    if (!side) start.expected("the side to move (X, O, black or white)");
    reading.set_side(start, {*side, word == "0"});
    if (cursor.skip(field_gaps).take("to move") || cursor.take("to play")) cursor.skip(field_gaps);
    read_fields(cursor, reading);
  }
}

/// Looks for a field that names the topology, and for a move with its score as Edax writes one: "G8:+18".
void read_topology(Reading& reading) {
  const std::string fields = lower(reading.fields);
  for (const std::string_view field : split(fields, ",;")) {
    // A remark may follow a ';', so a name counts only if its field has no other word.
    if (!reading.topology) reading.topology = topology_named(trimmed(field, " \"'[]()+-.0123456789"));
  }
  for (const std::string_view word : split(fields, " ,;\"'")) {
    const bool is_scored_move =
        word.size() >= 3 && word[0] >= 'a' && word[0] <= 'h' && is_digit(word[1]) && word[2] == ':';
    if (is_scored_move && reading.parsed.position.size() == 8) reading.has_classic_form = true;
  }
}

}  // namespace

bool is_one_line(const Line& line) {
  if (is_fen(line)) return true;
  Cursor cursor(line);
  if (cursor.skip(field_gaps).take("start:")) {
    const bool spaced = cursor.take(" ");  // "Start: move 1" is a title.
    return spaced ? is_digit(cursor.peek()) : !cursor.at_end();
  }
  if (cursor.peek() == '|') return false;  // A row in a frame.
  const std::string_view board = take_board(cursor);
  const std::size_t squares = std::count_if(board.begin(), board.end(), is_square);
  if (squares < 3 || 3 * squares < 2 * board.size() || (squares == 3 && board.size() == 3)) return false;
  if (squares > std::size_t{max_size} * max_size) return true;

  if (cursor.skip(field_gaps).peek() == ';') return true;
  const std::string_view word = cursor.take_until(word_ends);
  if (parse_side(word)) return true;
  // After a long board, one more word is a mistyped side, unless it is the number of a row.
  cursor.skip(field_gaps);
  return squares >= 9 && !word.empty() && is_letter(word[0]) && (cursor.at_end() || cursor.peek() == ';');
}

bool has_board_inside(const Line& line) { return find_board_inside(line).has_value(); }

bool has_side_attached(std::string_view word) {
  return !word.empty() && std::all_of(word.begin(), word.end(), is_square) && side_length(word.size() - 1) &&
         parse_side(word.substr(word.size() - 1));
}

bool is_ggf_heading(std::string_view text, const Reading& reading) {
  const std::string heading = lower(trimmed(text)), size = std::to_string(reading.parsed.position.size());
  return heading.ends_with('[' + size) || (heading == size && reading.alphabet.symbol_of(Side::black) == "*");
}

Reading read_one_line(const Line& line) {
  if (is_fen(line)) return read_fen(Cursor(line));
  Cursor cursor = is_one_line(line) ? Cursor(line) : find_board_inside(line).value_or(Cursor(line));
  const std::string_view heading = std::string_view(line.text).substr(0, cursor.skip(field_gaps).offset());
  Alphabet alphabet;
  const bool is_start = cursor.take("start:");
  Reading reading{{is_start ? read_start(cursor) : read_squares(cursor, alphabet), false, line.number}, alphabet};
  reading.is_start = is_start;
  reading.has_classic_form = is_ggf_heading(heading, reading);
  read_side(cursor, reading);
  read_topology(reading);
  return reading;
}

bool is_fen(const Line& line) {
  const std::string_view text = trimmed(line.text, field_gaps);
  const std::string_view rows = text.substr(0, text.find(' '));
  return std::count(rows.begin(), rows.end(), '/') >= 3 && rows.find_first_not_of("pP/0123456789") == rows.npos &&
         rows.find_first_of("pP") != rows.npos;
}

Reading read_fen(Cursor cursor) {
  const Cursor start = cursor.skip(field_gaps);
  const std::string_view rows = Cursor(cursor).take_until(" ");
  const std::size_t size = std::count(rows.begin(), rows.end(), '/') + 1;
  if (size < min_size || size > max_size) start.fail("expected a FEN of 2 to 64 rows, with a '/' between them");

  std::vector<Cell> cells;
  for (std::size_t done = 0; done < size; ++done, cursor.take("/")) {
    const Cursor where = cursor;
    std::vector<Cell> row;
    while (!cursor.at_end() && cursor.peek() != '/' && cursor.peek() != ' ' && row.size() <= size) {
      const Cursor square = cursor;
      if (cursor.take("p")) {
        row.push_back(square.peek() == 'P' ? Cell::white : Cell::black);
      } else if (const std::optional<int> empty = number_in<int>(cursor.take_while(is_digit), 1, max_size)) {
        row.insert(row.end(), *empty, Cell::empty);
      } else {
        square.expected("p for Black, P for White or a count of empty squares");
      }
    }
    if (row.size() != size) where.fail(wrong_row(size, row.size()));
    cells.insert(cells.begin(), row.begin(), row.end());  // The last row comes first.
  }

  Reading reading{{make_position(start, static_cast<int>(size), cells), true, start.line_number()}};
  const bool black_moves = cursor.skip().take("b");
  if (!black_moves && !cursor.take("w")) cursor.expected("the side to move, b or w");
  reading.parsed.position.set_side(black_moves ? Side::black : Side::white);
  cursor.take_until(";");  // Chess's other fields
  reading.fields = cursor.rest();
  reading.has_classic_form = true;
  return reading;
}

}  // namespace othorro::text
