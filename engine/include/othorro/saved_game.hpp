// The file of a game in progress: a move list, under comments that say how to go on with it.
//
//   % torus: XO--OX---------- X
//   % format: 2
//   % you: White
//   % opponent: best:1
//   c1 d1 d2
//
// Format 1 has neither the format nor the opponent.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "othorro/error.hpp"
#include "othorro/position.hpp"

namespace othorro {

class Engine;

struct SavedGame {
  Position start;
  /// Forced passes included.
  std::vector<Move> moves{};
  /// The person's colour.
  Side person = Side::black;
  /// The name of a player. One that has a command is neither written nor read, so that loading a file runs nothing.
  std::optional<std::string> opponent{};
};

/// The text of the file.
std::string to_string(const SavedGame& saved);

/// Reads either format, or one game or position in any other form that RecordReader reads. What the file does not say
/// is as in `current`, so a bare move list will do. An illegal move or a later format is an Error.
SavedGame read_saved_game(const Engine& engine, std::istream& input, const SavedGame& current);

/// Whether a game may be saved over this file: it is empty, or its first line is that of a saved game.
bool may_save_over(std::istream& input);

}  // namespace othorro
