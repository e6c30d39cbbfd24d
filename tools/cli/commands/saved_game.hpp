// The file of a game in progress: a move list, under two comments that say how to go on with it.
//
//   % torus: XO--OX---------- X
//   % you: White
//   c1 d1 d2
#pragma once

#include <string>

#include "othorro/game.hpp"

namespace othorro::cli {

struct SavedGame {
  Game game;
  /// The person's colour.
  Side person;
};

void save_game(const std::string& path, const SavedGame& saved);
/// What the file does not say is as in `current`, so a bare move list will do.
SavedGame load_game(const Engine& engine, const std::string& path, const SavedGame& current);

}  // namespace othorro::cli
