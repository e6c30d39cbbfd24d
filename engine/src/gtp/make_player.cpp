// Makes any player from its name: one of the engine's own, or another engine.
#include "gtp/client.hpp"
#include "othorro/player.hpp"
#include "othorro/words.hpp"
#include "play/players.hpp"

namespace othorro {

std::unique_ptr<Player> make_player(std::string_view name, const PlayerOptions& options) {
  if (auto player = make_own_player(name, options)) return player;

  constexpr std::string_view prefix = "gtp:";
  if (!name.starts_with(prefix)) {
    refuse_player(name,
                  "expected greedy, minmax:P, alpha-beta:P, ordered:P, ordered:P:WEIGHTS, ordered:P:learned, "
                  "random:SEED, best:SECONDS or gtp:COMMAND");
  }
  const std::string_view command = name.substr(prefix.size());
  if (text::trimmed(command).empty()) {
    refuse_player(name, "expected gtp:COMMAND, with a command to run");
  }
  return std::make_unique<GtpClient>(name, options, std::string(command));
}

}  // namespace othorro
