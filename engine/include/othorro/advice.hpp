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
  /// The deepest search that ended, and its value for the side to move. Use them only if no winner was proved.
  int depth = 0;
  int value = 0;
  /// Who wins with perfect play after `move`, if that was proved in time.
  std::optional<Winner> winner{};
  /// The final score of that play for the side to move, if that was proved too.
  std::optional<int> score{};
  /// With the learned evaluation: `value` as a forecast of the final score, in discs.
  std::optional<double> forecast{};
};

class BestPlayer;

/// Thinks as the player `best:SECONDS` does. Only one thread may use it at a time.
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
