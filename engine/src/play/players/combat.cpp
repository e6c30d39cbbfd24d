#include "othorro/combat.hpp"

#include "othorro/error.hpp"

namespace othorro {

Game combat(const Engine& engine, Game game, Player& black, Player& white, const CombatOptions& options) {
  black.check_board(game.position());
  white.check_board(game.position());
  const ChooseOptions choose{.stop = options.stop};
  for (Status status; (status = engine.status(game.position())) != Status::over;) {
    if (options.stop && options.stop()) throw Interrupted();
    const bool black_moves = game.position().side() == Side::black;
    Player& player = black_moves ? black : white;
    try {
      game.play(engine, status == Status::pass ? Move::pass() : Move(player.choose(game, choose)));
    } catch (const Error& error) {
      throw Error(player.name() + (black_moves ? " (Black)" : " (White)") + " at move " +
                  std::to_string(game.moves().size() + 1) + ": " + error.what());
    }
    if (options.on_move) options.on_move(game);
  }
  return game;
}

}  // namespace othorro
