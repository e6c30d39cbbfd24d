// One game between two players.
#pragma once

#include <functional>

#include "othorro/engine.hpp"
#include "othorro/game.hpp"
#include "othorro/player.hpp"
#include "othorro/stop.hpp"

namespace othorro {

struct CombatOptions {
  StopCheck stop{};
  /// Called after each move and each forced pass.
  std::function<void(const Game&)> on_move{};
};

/// Plays `game` to its end, with `engine` as the referee. The two closing passes are not recorded. A player that fails
/// or chooses an illegal move is an Error that names it.
Game combat(const Engine& engine, Game game, Player& black, Player& white, const CombatOptions& options = {});

}  // namespace othorro
