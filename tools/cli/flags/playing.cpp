#include "flags/playing.hpp"

#include <fmt/format.h>

#include "flags/shared_flags.hpp"
#include "othorro/notation.hpp"
#include "render/drawing.hpp"

namespace othorro::cli {

void PlayerFlags::declare(Flags& flags) {
  declare_backend(flags, engine_);
  declare_isa(flags, engine_);
  declare_hash(flags, engine_);
  flags.seconds("--gtp-timeout SECONDS", gtp_timeout_,
                fmt::format("How long a gtp: or nboard: player may take to reply (default: {:g})",
                            PlayerOptions().gtp_timeout.count()));
}

void PlayerFlags::declare_with_threads(Flags& flags) {
  declare(flags);
  flags.number("--threads N", engine_.threads, 1, max_threads, "Threads for the solver of best: players (default: 1)");
}

PlayerOptions PlayerFlags::for_one_of(int players) const {
  PlayerOptions options{.engine = engine_};
  options.engine.hash_mib = engine_.hash_mib.value_or(default_hash_mib) / players;
  if (gtp_timeout_) options.gtp_timeout = std::chrono::duration<double>(*gtp_timeout_);
  return options;
}

std::string describe_last_move(const Game& game) {
  const Move move = game.moves().back();
  return side_name(opponent(game.position().side())) + (move.is_pass() ? " must pass" : " plays " + to_string(move));
}

}  // namespace othorro::cli
