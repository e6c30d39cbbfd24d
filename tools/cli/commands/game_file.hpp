// The files that `play` saves and loads. No shell has seen a path typed at its prompt, so these expand a leading `~`.
#pragma once

#include <string>

#include "othorro/saved_game.hpp"

namespace othorro::cli {

/// It replaces nothing but a saved game.
void save_game(const std::string& path, const SavedGame& saved);
/// What the file does not say is as in `current`, so a bare move list will do.
SavedGame load_game(const Engine& engine, const std::string& path, const SavedGame& current);

}  // namespace othorro::cli
