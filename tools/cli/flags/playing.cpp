#include "flags/playing.hpp"

#include <fmt/format.h>

#include "flags/shared_flags.hpp"
#include "othorro/notation.hpp"
#include "render/drawing.hpp"

namespace othorro::cli {

void PlayerFlags::declare(Flags& flags) {
  declare_backend(flags, options_.engine);
  declare_isa(flags, options_.engine);
  declare_hash(flags, options_.engine);
  flags.seconds(
      "--gtp-timeout SECONDS", options_.gtp_timeout,
      fmt::format("How long a gtp: or nboard: player may take to reply (default: {:g})", options_.gtp_timeout.count()));
}

void PlayerFlags::declare_with_threads(Flags& flags) {
  declare(flags);
  flags.number("--threads N", options_.engine.threads, 1, max_threads,
               "Threads for the solver of best: players (default: 1)");
}

PlayerOptions PlayerFlags::for_one_of(int players) const {
  PlayerOptions options = options_;
  options.engine.hash_mib = engine().hash_mib.value_or(default_hash_mib) / players;
  return options;
}

std::string describe_last_move(const Game& game) {
  const Move move = game.moves().back();
  return side_name(opponent(game.position().side())) + (move.is_pass() ? " must pass" : " plays " + to_string(move));
}

}  // namespace othorro::cli
