// Reads files of games and of positions. docs/input.md lists the forms.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "othorro/error.hpp"
#include "othorro/position.hpp"

namespace othorro {

class Engine;

/// Who played a game, as its file has them. WTHOR has only their numbers, so a name is then "player 123".
struct PlayerNames {
  std::optional<std::string> black{};
  std::optional<std::string> white{};
};

/// A game of a file. A position is a game with no moves.
struct GameRecord {
  Position start;
  /// All legal, with the forced passes that the file left out.
  std::vector<Move> moves;
  /// The position after `moves`.
  Position position;
  /// Where the record starts, for a message: "line 12", or in a WTHOR file "game 12".
  std::string place{};
  /// False if neither the file nor RecordOptions::side says who moves first. Then it is Black.
  bool has_side = true;
  /// What follows the side on the line of a position, such as ";D1 4 ;D2 12".
  std::string fields{};
  /// What was assumed or left aside, for a person to read.
  std::vector<std::string> notes{};
  PlayerNames players{};
};

struct RecordOptions {
  /// The board to read on, whatever a position's text says; the record then gets a note. Games that give their own
  /// board, and the positions of work units and proofs, stay on it.
  std::optional<Topology> topology{};
  /// The size of the start position, from which a bare move list is played.
  int size = 8;
  /// Who moves first, where the text does not say.
  std::optional<Side> side{};
  /// The board on which text is read if neither it nor `topology` names one.
  Topology default_topology = Topology::torus;
};

/// The games and positions of a stream, in order and in constant memory: all that PositionReader reads, move lists,
/// tables, saved games, work units, GGF, PGN and WTHOR. A file must be opened in binary mode.
class RecordReader {
 public:
  /// `engine` and `input` must outlive the reader.
  RecordReader(const Engine& engine, std::istream& input, const RecordOptions& options = {});
  ~RecordReader();

  /// Nothing at the end. A bad record is an Error that says where it is; the next call goes on after it.
  std::optional<GameRecord> next();
  /// The players of the game that next() gave last.
  [[nodiscard]] const PlayerNames& players() const;

 private:
  class Source;
  std::unique_ptr<Source> source_;
};

/// The one game or position that `text` holds, in any form that RecordReader reads.
GameRecord parse_record(const Engine& engine, std::string_view text, const RecordOptions& options = {});

}  // namespace othorro
