// Makes any player from its name: one of the engine's own, or another engine.
#include "play/players/outside_player.hpp"

namespace othorro {

std::unique_ptr<Player> make_player(std::string_view name, const PlayerOptions& options) {
  if (auto player = make_own_player(name, options)) return player;

  const std::string_view argument = name.substr(name.find(':') + 1);
  if (name.starts_with("gtp:")) return make_gtp_player(name, argument, options);
  if (name.starts_with("nboard:")) return make_nboard_player(name, argument, options);
  refuse_player(name,
                "expected greedy, minmax:P, alpha-beta:P, ordered:P, ordered:P:WEIGHTS, ordered:P:learned, "
                "random:SEED, best:SECONDS, gtp:COMMAND or nboard:DEPTH:COMMAND");
}

}  // namespace othorro
