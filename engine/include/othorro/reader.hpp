// Reads positions and moves from the text that people bring. docs/input.md lists the forms.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "othorro/error.hpp"
#include "othorro/position.hpp"

namespace othorro {

class Engine;
namespace text {
class Parser;
}

struct ParsedPosition {
  Position position;
  /// Whether the text says who moves. If not, it is Black.
  bool has_side = false;
  /// The line on which the board starts, from 1.
  std::uint64_t line = 0;
};

/// The positions of a stream, in order and in constant memory: one-line positions, grids, lists of lists and JSON.
/// RecordReader reads games too.
class PositionReader {
 public:
  /// `topology` overrules the text. Without it, the text says which board it is for, and a bare board is a torus.
  explicit PositionReader(std::istream& input, std::optional<Topology> topology = {});
  ~PositionReader();

  /// Nothing at the end. Bad text is an Error that names its line and column; the next call goes on after it.
  std::optional<ParsedPosition> next();

 private:
  std::unique_ptr<text::Parser> parser_;
  std::optional<Topology> topology_;
};

/// The one position that `text` holds, in any form that PositionReader reads.
ParsedPosition parse_position(std::string_view text, std::optional<Topology> topology = {});

/// A disc's symbol, or "black", "white", "noir" or "blanc" in any letter case. Nothing for any other word.
std::optional<Side> parse_side(std::string_view word);

/// "e2" or "(1,4)", as a square of `board`. Only the second form wraps.
Square parse_square(std::string_view text, const Position& board);
/// A square, or "pass", "pa", "ps" or "--".
Move parse_move(std::string_view text, const Position& board);
/// Moves that are run together or apart, or a PGN move text. They need not be legal.
std::vector<Move> parse_moves(std::string_view text, const Position& board);

struct Replay {
  Position position;
  /// With the forced passes that the text left out.
  std::vector<Move> moves;
};

/// Plays a move list from `start`. An illegal move is an Error that gives its number.
Replay play_moves(const Engine& engine, const Position& start, std::string_view text);

}  // namespace othorro
