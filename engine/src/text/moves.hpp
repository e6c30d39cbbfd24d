// Squares, moves and move lists, up to all that a PGN move text holds.
#pragma once

#include <optional>
#include <span>

#include "othorro/reader.hpp"
#include "text/cursor.hpp"

namespace othorro::text {

/// They differ in ';', which parts the moves of a list, and in PGN always starts a comment.
enum class Dialect : std::uint8_t { list, pgn };

/// [Name "value"]
struct Tag {
  /// In lower case.
  std::string name;
  std::string_view value;
};

/// Goes past a PGN tag, if one comes next.
std::optional<Tag> take_tag(Cursor& cursor);

struct LeadingMoves {
  /// Passes apart.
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

/// play_moves, for lines that are tidy but keep their comments.
Replay play_lines(const Engine& engine, const Position& start, std::span<const Line> lines,
                  Dialect dialect = Dialect::list);

}  // namespace othorro::text
