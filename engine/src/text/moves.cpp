#include "text/moves.hpp"

#include <algorithm>
#include <sstream>

#include "othorro/engine.hpp"
#include "othorro/line_reader.hpp"
#include "othorro/notation.hpp"
#include "othorro/number.hpp"
#include "text/symbols.hpp"

namespace othorro {
namespace text {
namespace {

/// Beyond every board. Numbers are capped here, so that no text overflows one.
constexpr int far_away = 10'000;

int capped_value(std::string_view digits) { return number_in<int>(digits, 0, far_away).value_or(far_away); }

/// Any integer, wrapped on a torus. OCaml writes a negative one in brackets.
int read_coordinate(Cursor& cursor, const Position& board) {
  const int size = board.size();
  cursor.skip();
  const Cursor start = cursor;
  const bool bracketed = cursor.take("(");
  const bool negative = cursor.take("-");
  const std::string_view digits = cursor.take_while(is_digit);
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
  const bool round = cursor.take("(");
  if (round || cursor.take("[")) {
    const int row = read_coordinate(cursor, board);
    if (!cursor.take(",") && round) cursor.expected("',' between the row and the column");
    const int column = read_coordinate(cursor, board);
    if (!cursor.take(round ? ")" : "]")) cursor.expected(round ? "')'" : "']'");
    return {row, column};
  }

  const Cursor start = cursor;
  const std::string_view letters = cursor.take_while(is_letter);
  if (letters.empty()) cursor.expected("a square, such as e2 or (1,4)");
  const std::string_view digits = cursor.take_while(is_digit);
  if (digits.empty()) cursor.expected("a row number after the column, as in e2");

  int column = 0;
  for (const char letter : letters) column = std::min(column * 26 + (lower(letter) - 'a' + 1), far_away);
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

bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }

/// Whether the bracket at the cursor opens a row and a column, and not a list or a variation: "(1," but not "(1. c1".
bool opens_pair(Cursor cursor) {
  if (!cursor.take("(") && !cursor.take("[")) return false;
  cursor.skip();
  const bool bracketed = cursor.take("(");
  cursor.take("-");
  if (cursor.take_while(is_digit).empty()) return false;
  return bracketed ? cursor.peek() == ')' : cursor.peek() != '.';
}

/// Goes past a result such as "34-30", "1/2-1/2" or "*".
bool take_result(Cursor& cursor) {
  if (cursor.take("*") || cursor.take("1/2-1/2") || cursor.take("½-½")) return true;
  Cursor ahead = cursor;
  if (ahead.take_while(is_digit).empty() || !ahead.take("-") || ahead.take_while(is_digit).empty()) return false;
  cursor = ahead;
  return true;
}

/// After a ';', words are a comment of PGN, and moves go on with an OCaml list.
bool is_remark(std::string_view text) {
  const std::vector<std::string_view> words = split(text.substr(0, text.find_first_of(";%")), " ,.:!?[]()'\"");
  return std::any_of(words.begin(), words.end(), [](std::string_view word) {
    const std::string name = lower(word);
    return word.size() > 1 && std::none_of(word.begin(), word.end(), [](char c) { return is_digit(c) || c == '-'; }) &&
           !name.starts_with("pass") && name != "pa" && name != "ps";
  });
}

/// Finds the moves in the lines of a move list or of a PGN move text.
class MoveScanner {
 public:
  MoveScanner(const Position& board, Dialect dialect) : board_(board), dialect_(dialect) {}

  /// Calls `visit(move, where)` for each move of the line.
  template <class Visit>
  void scan(const Line& line, const Visit& visit) {
    for (Cursor cursor(line); !cursor.at_end();) {
      if (skip_aside(cursor) || skip_mark(cursor)) continue;
      const Cursor where = cursor;
      if (has_result_) where.expected("nothing after the result");
      const bool is_dash = !cursor.rest().starts_with("--") && cursor.take("-");
      visit(is_dash ? Move::pass() : read_move(cursor, board_), where);
      ++count_;
      // "f5-d6" has no pass in it.
      if (cursor.peek() == '-' && is_letter(cursor.rest().size() > 1 ? cursor.rest()[1] : ' ')) cursor.advance();
    }
  }

  void finish() const {
    if (!in_comment_ && variations_ == 0) return;
    throw Error("line " + std::to_string(opened_on_) +
                (in_comment_ ? ": expected a '}' to end the comment" : ": expected a ')' to end the variation"));
  }

 private:
  /// Goes past a piece of a comment, a variation or a tag.
  bool skip_aside(Cursor& cursor) {
    const char next = cursor.peek();
    const bool at_top = variations_ == 0;
    if (in_comment_ || next == '{') {
      if (!in_comment_) opened_on_ = cursor.line_number();
      cursor.take_until("}");
      in_comment_ = !cursor.take("}");
    } else if (next == '%' || (next == ';' && (dialect_ == Dialect::pgn || is_remark(cursor.rest().substr(1))))) {
      cursor.take_until("");
    } else if (next == '(' && (!at_top || (count_ > 0 && opens_variation(cursor)))) {
      if (variations_++ == 0) opened_on_ = cursor.line_number();
      cursor.advance();
    } else if (!at_top) {
      if (next == ')') --variations_;
      cursor.advance();
    } else {
      const Cursor where = cursor;
      const std::optional<Tag> tag = count_ == 0 ? take_tag(cursor) : std::nullopt;
      if (tag && tag->name == "fen") where.fail("this game has a start of its own, so it is more than a move list");
      return tag.has_value();
    }
    return true;
  }

  /// In "(c1)(d1)" the brackets only part the moves, and "(d,1)" is a faulty pair.
  [[nodiscard]] bool opens_variation(const Cursor& cursor) const {
    constexpr std::size_t reach = 40;
    std::string_view first = cursor.rest().substr(0, reach);
    first = first.substr(0, first.find_first_of(",)"));
    return !starts_in_brackets_ && !opens_pair(cursor) && first.find_first_of("{123456789") != std::string_view::npos;
  }

  /// Goes past a separator, a move's number, an annotation such as "!?" or "$2", or the result.
  bool skip_mark(Cursor& cursor) {
    if (opens_pair(cursor)) return false;
    if (take_result(cursor)) return has_result_ = true;
    if (std::string_view(" ,;[]()\"'!?").find(cursor.peek()) != std::string_view::npos) {
      starts_in_brackets_ = starts_in_brackets_ || (count_ == 0 && cursor.peek() == '(');
      cursor.advance();
      return true;
    }
    if (cursor.take("...") || cursor.take("…")) return true;

    Cursor ahead = cursor;
    const bool is_glyph = ahead.take("$");
    const std::string_view digits = ahead.take_while(is_digit);
    // With no point after it, a number may be a move in another notation, unless it is the one that is due.
    const int number = capped_value(digits);
    const bool is_due = (number == count_ + 1 || number == count_ / 2 + 1) && ahead.peek() == ' ';
    if (digits.empty() || !(is_glyph || is_due || ahead.peek() == '.')) return false;
    ahead.skip(".");
    cursor = ahead;
    return true;
  }

  const Position& board_;
  Dialect dialect_;
  int count_ = 0;
  int variations_ = 0;  // Open ones.
  bool in_comment_ = false;
  bool has_result_ = false;
  bool starts_in_brackets_ = false;
  std::uint64_t opened_on_ = 0;
};

std::vector<Line> lines_of(std::string_view text) {
  std::istringstream input{std::string(text)};
  LineReader reader(input);
  std::vector<Line> lines;
  while (const std::optional<std::string> raw = reader.next()) lines.push_back({reader.line(), tidy(*raw)});
  return lines;
}

template <class Visit>
void for_each_move(std::span<const Line> lines, const Position& board, Dialect dialect, const Visit& visit) {
  MoveScanner scanner(board, dialect);
  for (const Line& line : lines) scanner.scan(line, visit);
  scanner.finish();
}

Replay replay_lines(const Engine& engine, const Position& start, std::span<const Line> lines, Dialect dialect) {
  Replayer replayer(engine, start);
  for_each_move(lines, start, dialect, [&](Move move, const Cursor& where) {
    try {
      replayer.play(move);
    } catch (const Error& error) {
      where.fail(error.what());
    }
  });
  return replayer.replay();
}

/// Whether the moves are legal from the flat board's start, or from the same squares if `torus` is not a start.
bool is_legal_if_flat(const Engine& engine, const Position& torus, std::span<const Line> lines, Dialect dialect) {
  try {
    const int size = torus.size();
    Position flat = torus.cells() == Position::start(size).cells()
                        ? Position::start(size, Topology::flat)
                        : make_position(Cursor(lines.front()), size, Topology::flat, torus.cells());
    flat.set_side(torus.side());
    replay_lines(engine, flat, lines, dialect);
    return true;
  } catch (const Error&) {
    return false;
  }
}

template <class Read>
auto read_whole(std::string_view word, const Position& board, const Read& read) {
  const Line line{1, tidy(uncommented(word))};
  Cursor cursor(line);
  cursor.skip();
  const auto result = read(cursor, board);
  cursor.skip(" \r");
  if (!cursor.at_end()) cursor.expected("nothing after the move");
  return result;
}

}  // namespace

std::optional<Tag> take_tag(Cursor& cursor) {
  Cursor ahead = cursor;
  if (!ahead.take("[")) return std::nullopt;
  const std::string_view name = ahead.take_while([](char c) { return is_alphanumeric(c) || c == '_'; });
  ahead.skip();
  if (name.size() < 2 || !is_letter(name[0]) || !ahead.take("\"")) return std::nullopt;
  // Writers do not all escape a quote in a name.
  const std::size_t length = ahead.rest().find("\"]");
  if (length == std::string_view::npos) return std::nullopt;
  const Tag tag{lower(name), ahead.rest().substr(0, length)};
  ahead.advance(length + 2);
  cursor = ahead;
  return tag;
}

LeadingMoves leading_moves(const Line& line) {
  static const Position largest(max_size);
  LeadingMoves found;
  if (line.text.find_first_of("0123456789") == std::string::npos) return found;
  try {
    MoveScanner(largest, Dialect::list).scan(line, [&](Move move, const Cursor&) {
      if (!move.is_pass()) ++found.count;
    });
    found.is_whole = true;
  } catch (const Error&) {
    found.is_whole = false;
  }
  return found;
}

void Replayer::play(Move move) {
  ++written_;
  const Status status = engine_.status(replay_.position);
  if (status == Status::over && move.is_pass() && ++closing_passes_ <= 2) return;
  const auto add = [this](Move next) {
    replay_.position = engine_.play(replay_.position, next);
    replay_.moves.push_back(next);
  };
  if (status == Status::pass && !move.is_pass()) add(Move::pass());
  try {
    add(move);
  } catch (const Error& error) {
    throw Error("move " + std::to_string(written_) + ": " + error.what());
  }
}

Replay play_lines(const Engine& engine, const Position& start, std::span<const Line> lines, Dialect dialect) {
  try {
    return replay_lines(engine, start, lines, dialect);
  } catch (const Error& error) {
    if (start.topology() == Topology::flat || !is_legal_if_flat(engine, start, lines, dialect)) throw;
    throw Error(error.what() + std::string("; these moves are legal on the flat board, so --flat is missing"));
  }
}

}  // namespace text

Square parse_square(std::string_view text, const Position& board) {
  return text::read_whole(text, board, text::read_square);
}

Move parse_move(std::string_view text, const Position& board) { return text::read_whole(text, board, text::read_move); }

std::vector<Move> parse_moves(std::string_view text, const Position& board) {
  std::vector<Move> moves;
  text::for_each_move(text::lines_of(text), board, text::Dialect::list,
                      [&](Move move, const text::Cursor&) { moves.push_back(move); });
  return moves;
}

Replay play_moves(const Engine& engine, const Position& start, std::string_view text) {
  return text::play_lines(engine, start, text::lines_of(text));
}

}  // namespace othorro
