// Hints: the move of the strongest player, and what it has found out about the game.
#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "othorro/engine.hpp"
#include "othorro/game.hpp"
#include "othorro/player.hpp"

namespace othorro {

struct Advice {
  Square move;
  /// The deepest search that ended, and its value for the side to move. They matter only while there is no winner.
  /// On a board that is_classic, the value is a forecast of the score, in discs.
  int depth = 0;
  int value = 0;
  /// Who wins with perfect play after `move`, if that was proved in time.
  std::optional<Winner> winner{};
  /// The final score of that play for the side to move, if that was proved too.
  std::optional<int> score{};
};

class BestPlayer;

/// It thinks as the player `best:SECONDS` does, and so serves one thread.
class Adviser {
 public:
  explicit Adviser(std::chrono::duration<double> time, const EngineOptions& engine = {});
  ~Adviser();

  /// The side to move must have a move.
  Advice advise(const Game& game, const ChooseOptions& options = {});

 private:
  std::unique_ptr<BestPlayer> player_;
};

}  // namespace othorro
