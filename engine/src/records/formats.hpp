// The formats of games. Each reader takes the lines or the bytes of one game, also when it then throws an Error.
#pragma once

#include <array>
#include <iosfwd>
#include <optional>
#include <span>

#include "othorro/records.hpp"
#include "othorro/saved_game.hpp"
#include "text/lookahead.hpp"
#include "text/moves.hpp"

namespace othorro::records {

inline GameRecord make_record(const Position& start, const Replay& replay, std::uint64_t line) {
  return {start, replay.moves, replay.position, "line " + std::to_string(line)};
}

/// "(;GM[Othello]BO[8 SQUARES SIDE]B[f5/value/time]W[d6];)". A game may take several lines, or share one.
class GgfReader {
 public:
  static bool opens(const text::Line& line);
  /// Whether the last line that was taken holds another game.
  [[nodiscard]] bool has_more() const { return offset_ != std::string::npos; }
  GameRecord read(const Engine& engine, text::Lookahead& lines);

 private:
  text::Line line_;
  std::size_t offset_ = std::string::npos;  // Of the next game in the line.
};

/// Whether the line starts with a tag.
bool opens_pgn(const text::Line& line);
GameRecord read_pgn(const Engine& engine, text::Lookahead& lines);
/// The lines of one move text, with or without tags above it.
std::vector<text::Line> take_move_text(text::Lookahead& lines, bool has_tags);

/// Whether the line starts as a FEN does: rows of 'p', 'P' and counts of empty squares, with slashes between.
bool is_fen(const text::Line& line);
Position read_fen(text::Cursor cursor, Topology topology);

/// The binary files of the French federation's database.
class WthorReader {
 public:
  static constexpr std::size_t header_bytes = 16;
  /// No text starts with such a byte, so there is no harm in waiting for a whole header.
  static bool may_start_with(int byte);
  static bool is_header(std::string_view bytes);

  explicit WthorReader(std::string_view header);
  std::optional<GameRecord> read(const Engine& engine, std::streambuf& input);

 private:
  std::uint32_t promised_;
  std::uint32_t done_ = 0;
  const char* refusal_ = nullptr;
  bool ended_ = false;
};

/// Whether a comment is the first line of a saved game, which gives its start.
bool opens_saved_game(const text::Line& comment);
/// Whether the comments are meant as a header, rightly written or not, unlike "% flat: some openings".
bool is_saved_header(const text::Line& first, std::span<const text::Line> others);
Position saved_start(const text::Line& comment);
/// Whether a comment is another line of a saved game's header. If so, `saved` takes what it says.
bool read_saved_setting(const text::Line& comment, SavedGame& saved);

}  // namespace othorro::records
