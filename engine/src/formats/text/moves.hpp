// Squares, moves and move lists, up to all that a PGN move text holds.
#pragma once

#include <optional>

#include "formats/text/cursor.hpp"
#include "othorro/reader.hpp"

namespace othorro::text {

struct Token {
  enum class Type : std::uint8_t { move, tag, first_number } type;
  Cursor where;
  Move move = Move::pass();
  /// Of a tag, [Name "value"]. The name is in lower case.
  std::string name{};
  Line value{};
};

/// Goes past a tag, if one comes next.
std::optional<Token> take_tag(Cursor& cursor);
inline bool opens_tag(const Line& line) { return take_tag(Cursor(line).skip()).has_value(); }

/// The grammar of PGN, widened to take any list of moves. It may be given a text whole, or a line at a time.
class Tokenizer {
 public:
  /// It accepts the squares of `board`, which must outlive it.
  explicit Tokenizer(const Position& board) : board_(board) {}

  /// Goes past the next move, tag or "1.", and all that comes before it. Nothing at the end; other text is an Error.
  std::optional<Token> next(Cursor& cursor);
  /// A comment or a variation that is still open is an Error.
  void finish() const;

  [[nodiscard]] int moves() const { return moves_; }
  /// Whether it has met a tag or "1.".
  [[nodiscard]] bool is_pgn() const { return has_tags_ || is_numbered_; }
  [[nodiscard]] bool has_result() const { return has_result_; }
  [[nodiscard]] bool in_comment() const { return in_comment_; }
  [[nodiscard]] bool in_variation() const { return variations_ > 0; }

 private:
  bool skip_aside(Cursor& cursor);
  bool skip_mark(Cursor& cursor);

  const Position& board_;
  int moves_ = 0;
  int variations_ = 0;  // Open ones.
  bool in_comment_ = false;
  bool has_tags_ = false;
  bool is_numbered_ = false;
  bool has_result_ = false;
  bool starts_in_brackets_ = false;
  std::optional<Cursor> opening_;  // Of the outermost comment or variation.
};

struct LeadingMoves {
  /// Not counting passes.
  int count = 0;
  /// Whether the line holds nothing that a move list may not.
  bool is_whole = false;
};

/// The moves that the line starts with, on a board of any size.
LeadingMoves leading_moves(const Line& line);

/// Plays written moves: it puts in the forced passes that are left out, and drops two passes after the end.
class Replayer {
 public:
  Replayer(const Engine& engine, const Position& start) : engine_(engine), replay_{start, {}} {}

  /// An illegal move is an Error that gives its number.
  void play(Move move);
  [[nodiscard]] const Replay& replay() const { return replay_; }

 private:
  const Engine& engine_;
  Replay replay_;
  int written_ = 0;
  int closing_passes_ = 0;
};

/// The same as play_moves, for text that has been through tidy(). A FEN tag is an Error, unless the caller
/// `has_read_tags`.
Replay play_text(const Engine& engine, const Position& start, const Line& text, bool has_read_tags = false);

}  // namespace othorro::text
