// The formats of games. Each reader takes one whole game, even if it throws an Error, and sets the names that it
// finds.
#pragma once

#include "formats/text/lookahead.hpp"
#include "formats/text/moves.hpp"
#include "othorro/records.hpp"

namespace othorro::records {

using namespace text;

inline GameRecord make_record(const Position& start, const Replay& replay, std::uint64_t line) {
  return {start, replay.moves, replay.position, "line " + std::to_string(line)};
}

/// Nothing for a blank, or for PGN's "?".
inline std::optional<std::string> player_named(std::string_view value) {
  value = trimmed(value);
  return value.empty() || value == "?" ? std::nullopt : std::optional<std::string>(value);
}

/// Whether it starts a game of any of these formats.
bool opens_game(const Line& line);

/// "(;GM[Othello]BO[8 SQUARES SIDE]B[f5/value/time]W[d6];)". A game may take several lines, or share one.
bool opens_ggf(Cursor cursor);
GameRecord read_ggf(const Engine& engine, Lookahead& lines, PlayerNames& players);
/// Throws if `type`, as GGF's TY or PGN's Variant gives it, names a game with other rules.
void refuse_variant(const Cursor& type);

/// Whether it starts with a tag, or a comment that is no JSON or label.
bool opens_pgn(const Entry& entry);
/// A game of PGN, or a list of moves. Only one without tags starts where `options` say.
GameRecord read_pgn(const Engine& engine, Lookahead& lines, const RecordOptions& options, PlayerNames& players);

/// Whether the line starts as a FEN does: rows of 'p', 'P' and counts of empty squares, with slashes between.
bool is_fen(const Line& line);
Position read_fen(Cursor cursor, Topology topology);

/// The binary files of the French federation's database.
class WthorReader {
 public:
  static constexpr std::size_t header_bytes = 16;
  /// No text starts with such a byte, so there is no harm in waiting for a whole header.
  static bool may_start_with(int byte);
  static bool is_header(std::string_view bytes);

  explicit WthorReader(std::string_view header);
  std::optional<GameRecord> read(const Engine& engine, std::streambuf& input, PlayerNames& players);

 private:
  std::uint32_t promised_;
  std::uint32_t done_ = 0;
  const char* refusal_ = nullptr;
  bool ended_ = false;
};

/// The game whose header is in the comments above the next line, if there is one.
std::optional<GameRecord> read_saved(const Engine& engine, Lookahead& lines, const RecordOptions& options,
                                     PlayerNames& players);

}  // namespace othorro::records
