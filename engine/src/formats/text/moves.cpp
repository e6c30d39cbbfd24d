#include "formats/text/moves.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "formats/text/symbols.hpp"
#include "othorro/engine.hpp"
#include "othorro/limits.hpp"
#include "othorro/line_reader.hpp"
#include "othorro/notation.hpp"
#include "othorro/number.hpp"

namespace othorro {
namespace text {
namespace {

/// Beyond every board. Numbers are capped here, so that no text overflows one.
constexpr int far_away = 10'000;

int capped_value(std::string_view digits) { return number_in<int>(digits, 0, far_away).value_or(far_away); }

/// Any integer, wrapped on a torus. OCaml writes a negative one in brackets.
int read_coordinate(Cursor& cursor, const Position& board) {
  const int size = board.size();
  const Cursor start = cursor.skip();
  const bool bracketed = cursor.take("(");
  const bool negative = cursor.take("-");
  const std::string_view digits = cursor.take_while(is_digit);
  if (digits.empty()) cursor.expected("a number, as in (1,4)");
  cursor.take(".0");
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

/// Whether the bracket at the cursor opens a row and a column, and not a list or a variation: "(1," but not "(1. c1".
bool opens_pair(Cursor cursor) {
  if (!cursor.take("(") && !cursor.take("[")) return false;
  const bool bracketed = cursor.skip().take("(");
  cursor.take("-");
  if (cursor.take_while(is_digit).empty()) return false;
  return bracketed ? cursor.peek() == ')' : cursor.take(".0") || cursor.peek() != '.';
}

/// Goes past a result such as "34-30", "1/2-1/2" or "*".
bool take_result(Cursor& cursor) {
  if (cursor.take("*") || cursor.take("1/2-1/2") || cursor.take("½-½")) return true;
  Cursor ahead = cursor;
  if (ahead.take_while(is_digit).empty() || !ahead.take("-") || ahead.take_while(is_digit).empty()) return false;
  cursor = ahead;
  return true;
}

/// Whether the text after a ';' is words, which make it a PGN comment. Otherwise the ';' parts the moves of an OCaml
/// list.
bool is_remark(std::string_view text) {
  const std::vector<std::string_view> words = split(text.substr(0, text.find_first_of(";%\n")), " ,.:!?[]()'\"");
  return std::any_of(words.begin(), words.end(), [](std::string_view word) {
    const std::string name = lower(word);
    return word.size() > 1 && std::none_of(word.begin(), word.end(), [](char c) { return is_digit(c) || c == '-'; }) &&
           !name.starts_with("pass") && name != "pa" && name != "ps";
  });
}

/// Whether the '(' at the cursor opens a variation of PGN. "(d,1)" is more likely a mistyped pair, which must be
/// reported.
bool opens_variation(const Cursor& cursor) {
  constexpr std::size_t reach = 40;
  std::string_view first = cursor.rest().substr(0, reach);
  first = first.substr(0, first.find_first_of(",)"));
  return !opens_pair(cursor) && (first.find_first_of("{123456789") != std::string_view::npos || first == cursor.rest());
}

Line tidy_lines(std::string_view text) {
  std::istringstream input{std::string(text)};
  LineReader reader(input);
  Line lines{1, ""};
  while (const std::optional<std::string> raw = reader.next()) lines.text += tidy(*raw) + '\n';
  return lines;
}

struct MoveText {
  std::vector<Token> moves;
  /// Where the padding starts: Cassio fills a short game with "--" up to the sixtieth move.
  std::size_t padding = 0;
};

MoveText read_move_text(const Line& text, const Position& board, bool has_read_tags = false) {
  Tokenizer tokens(board);
  MoveText found;
  for (Cursor cursor(text); const std::optional<Token> token = tokens.next(cursor);) {
    const Cursor& where = token->where;
    if (tokens.has_result()) where.expected("nothing after the result");
    if (!token->name.empty() && tokens.moves() > 0) where.fail("expected one game, but a second starts here");
    if (token->name == "fen" && !has_read_tags) where.fail("this game has a start of its own, so it is no move list");
    if (token->type != Token::Type::move) continue;
    found.moves.push_back(*token);
    if (!tokens.is_pgn() || where.peek() != '-') found.padding = found.moves.size();
  }
  tokens.finish();
  return found;
}

Replay replay_text(const Engine& engine, const Position& start, const Line& text, bool has_read_tags) {
  Replayer game(engine, start);
  const MoveText found = read_move_text(text, start, has_read_tags);
  for (std::size_t i = 0; i < found.moves.size(); ++i) {
    if (i >= found.padding && engine.status(game.replay().position) != Status::pass) break;
    found.moves[i].where.blame([&] { game.play(found.moves[i].move); });
  }
  return game.replay();
}

template <class Read>
auto read_whole(std::string_view word, const Position& board, const Read& read) {
  const Line line{1, tidy(word.substr(0, word.find('%')))};
  Cursor cursor(line);
  const auto result = read(cursor.skip(), board);
  if (!cursor.skip(" \r").at_end()) cursor.expected("nothing after the move");
  return result;
}

}  // namespace

std::optional<Token> take_tag(Cursor& cursor) {
  Cursor ahead = cursor;
  if (!ahead.take("[")) return std::nullopt;
  const std::string_view name = ahead.skip().take_while(is_name_character);
  if (name.empty() || !is_letter(name[0]) || !ahead.skip().take("\"")) return std::nullopt;
  // Writers do not all escape a quote or a backslash. So `"]` ends the value, unless it is escaped and a quote follows.
  for (const Cursor value = ahead;;) {
    const bool is_escaped = ahead.take_until("\"\n").ends_with('\\');
    const std::size_t length = ahead.offset() - value.offset();
    if (!ahead.take("\"")) return std::nullopt;
    if (!ahead.skip().take("]")) continue;
    Cursor after = ahead;
    if (is_escaped && (after.take_until("\"[{\n"), after.peek() == '"')) continue;
    return Token{Token::Type::tag, std::exchange(cursor, ahead), Move::pass(), lower(name), value.excerpt(length)};
  }
}

std::optional<Token> Tokenizer::next(Cursor& cursor) {
  while (!cursor.skip().at_end()) {
    const Cursor where = cursor;
    if (skip_aside(cursor)) continue;
    if (std::optional<Token> tag = take_tag(cursor)) {
      has_tags_ = true;
      return tag;
    }
    if (Cursor ahead = cursor; ahead.take("1.") && !ahead.skip().take(".")) {  // "1..." is the number of the reply.
      cursor = ahead;
      is_numbered_ = true;
      return Token{Token::Type::first_number, where};
    }
    if (skip_mark(cursor)) continue;
    const bool is_dash = !cursor.rest().starts_with("--") && cursor.take("-");
    const Move move = is_dash ? Move::pass() : read_move(cursor, board_);
    ++moves_;
    // "f5-d6" has no pass in it.
    if (Cursor ahead = cursor; ahead.take("-") && is_letter(ahead.peek())) cursor = ahead;
    return Token{Token::Type::move, where, move};
  }
  return std::nullopt;
}

void Tokenizer::finish() const {
  if (!opening_ || !(in_comment_ || in_variation())) return;
  throw Error("line " + std::to_string(opening_->line_number()) +
              (in_comment_ ? ": expected a '}' to end the comment" : ": expected a ')' to end the variation"));
}

/// Goes past a comment, or a piece of a variation. In "(c1)(d1)" the brackets only part the moves.
bool Tokenizer::skip_aside(Cursor& cursor) {
  const char next = cursor.peek();
  if (!in_comment_ && !in_variation()) opening_ = cursor;
  if (in_comment_ || next == '{') {
    cursor.take_until("}");
    in_comment_ = !cursor.take("}");
  } else if (next == '%' || (next == ';' && (has_tags_ || is_remark(cursor.rest().substr(1))))) {
    cursor.take_until("\n");
  } else if (in_variation() || (next == '(' && moves_ > 0 && !starts_in_brackets_ && opens_variation(cursor))) {
    variations_ += (next == '(') - (next == ')');
    cursor.advance();
  } else {
    return false;
  }
  return true;
}

/// Goes past a separator, a move's number, an annotation such as "!?" or "$2", or the result.
bool Tokenizer::skip_mark(Cursor& cursor) {
  if (opens_pair(cursor)) return false;
  if (take_result(cursor)) return has_result_ = true;
  if (std::string_view(",;[]()\"'!?").find(cursor.peek()) != std::string_view::npos) {
    starts_in_brackets_ = starts_in_brackets_ || (moves_ == 0 && cursor.peek() == '(');
    cursor.advance();
    return true;
  }
  if (cursor.take("...") || cursor.take("…")) return true;

  Cursor ahead = cursor;
  const bool is_glyph = ahead.take("$");
  const std::string_view digits = ahead.take_while(is_digit);
  // With no point after it, a number may be a move in another notation, unless it is the one that is due.
  const int number = capped_value(digits);
  const bool is_due = (number == moves_ + 1 || number == moves_ / 2 + 1) && ahead.peek() == ' ';
  if (digits.empty() || !(is_glyph || is_due || ahead.peek() == '.' || ahead.take("…"))) return false;
  cursor = ahead.skip(".");
  return true;
}

LeadingMoves leading_moves(const Line& line) {
  static const Position largest_board(max_size);
  if (line.text.find_first_of("0123456789") == std::string::npos) return {};
  int count = 0;
  try {
    Tokenizer tokens(largest_board);
    for (Cursor cursor(line); const std::optional<Token> token = tokens.next(cursor);) count += !token->move.is_pass();
    return {count, true};
  } catch (const Error&) {
    return {count, false};
  }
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

Replay play_text(const Engine& engine, const Position& start, const Line& text, bool has_read_tags) try {
  return replay_text(engine, start, text, has_read_tags);
} catch (const Error& error) {
  if (start.topology() == Topology::flat) throw;
  try {
    Reading flat{.parsed = {start}, .is_start = start.cells() == Position::start(start.size()).cells()};
    flat.put_on(Topology::flat);
    replay_text(engine, flat.parsed.position, text, false);
  } catch (const Error&) {
    throw Error(error.what());
  }
  throw Error(error.what() + std::string("; these moves are legal on the flat board, so --flat is missing"));
}

}  // namespace text

Square parse_square(std::string_view text, const Position& board) {
  return text::read_whole(text, board, text::read_square);
}

Move parse_move(std::string_view text, const Position& board) { return text::read_whole(text, board, text::read_move); }

std::vector<Move> parse_moves(std::string_view text, const Position& board) {
  std::vector<Move> moves;
  for (const text::Token& token : text::read_move_text(text::tidy_lines(text), board).moves)
    moves.push_back(token.move);
  return moves;
}

Replay play_moves(const Engine& engine, const Position& start, std::string_view text) {
  return text::play_text(engine, start, text::tidy_lines(text));
}

}  // namespace othorro
