#include "othorro/advice.hpp"

#include "othorro/rules.hpp"
#include "play/players/best_player.hpp"

namespace othorro {

Adviser::Adviser(Seconds time, const EngineOptions& engine)
    : player_(std::make_unique<BestPlayer>("adviser", engine, time)) {
  if (!(time.count() > 0)) throw Error("the time for a hint must be above 0 seconds");
}

Adviser::~Adviser() = default;

Advice Adviser::advise(const Game& game, const ChooseOptions& options) {
  if (rules::status(game.position()) != Status::play) throw Error("the side to move has no move to choose");
  return player_->advise(game, options);
}

}  // namespace othorro
