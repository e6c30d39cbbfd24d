// The file formats of games. Each reader takes a whole game from its input even if it throws an Error, so that the next
// call starts at the next game.
#pragma once

#include "formats/text/moves.hpp"
#include "formats/text/parser.hpp"
#include "othorro/records.hpp"

namespace othorro::records {

using namespace text;

inline GameRecord make_record(const Position& start, const Replay& replay, std::uint64_t line,
                              PlayerNames players = {}) {
  return {start, replay.moves, replay.position, "line " + std::to_string(line), true, "", {}, std::move(players)};
}

/// Nothing for a blank, or for PGN's "?".
inline std::optional<std::string> player_named(std::string_view value) {
  value = trimmed(value);
  return value.empty() || value == "?" ? std::nullopt : std::optional<std::string>(value);
}

/// Whether the line starts a game of any of these formats.
bool opens_game(const Line& line);

/// "(;GM[Othello]BO[8 SQUARES SIDE]B[f5/value/time]W[d6];)". A game may take several lines, or share one.
bool opens_ggf(Cursor cursor);
GameRecord read_ggf(const Engine& engine, Lookahead& lines);
/// Throws if `type`, as GGF's TY or PGN's Variant gives it, names a game with other rules.
void refuse_variant(const Cursor& type);

/// Whether the entry starts with a tag, or with a comment in braces that is neither JSON nor the name of a board.
bool opens_pgn(const Entry& entry);
/// Reads a game of PGN, or a list of moves. Only a list, which has no tags, starts where `options` say.
GameRecord read_pgn(const Engine& engine, Lookahead& lines, const RecordOptions& options);

/// Reads the game whose header is in the comments above the next line, if there is one.
std::optional<GameRecord> read_saved(const Engine& engine, Lookahead& lines);

/// CSV and TSV: a position or a game a row, in the columns that a header names.
class Table {
 public:
  /// Takes the next line if it is a header, which then holds down to the next one.
  void take_header(Parser& parser);
  /// Nothing if the line is no row, or if it is better read as an ordinary line. Moves start from a board of `size`.
  /// Without a header, only a row that has moves in one of its cells is read, and only if `may_lack_header`.
  std::optional<Reading> take_row(Lookahead& lines, int size, bool may_lack_header) const;

 private:
  std::vector<std::string> columns_;
  char delimiter_ = ',';
};

/// The binary files of the French federation's database.
class WthorReader {
 public:
  /// Whether a file that starts with this byte is binary. No text starts with it.
  static bool may_start_with(int byte);

  /// Reads the header.
  explicit WthorReader(std::streambuf& input);
  std::optional<GameRecord> read(const Engine& engine);

 private:
  std::streambuf& input_;
  std::uint32_t promised_ = 0;  // The number of games that the header gives.
  std::uint32_t done_ = 0;
  const char* refusal_ = nullptr;
  bool ended_ = false;
};

}  // namespace othorro::records
