// Makes any player from its name: one of the engine's own, or another engine.
#include "othorro/number.hpp"
#include "othorro/player.hpp"
#include "play/gtp/client.hpp"
#include "play/nboard/client.hpp"
#include "play/nboard/protocol.hpp"
#include "play/players/players.hpp"

namespace othorro {

std::unique_ptr<Player> make_player(std::string_view name, const PlayerOptions& options) {
  if (auto player = make_own_player(name, options)) return player;

  const std::string_view argument = name.substr(name.find(':') + 1);
  if (name.starts_with("gtp:")) {
    if (text::trimmed(argument).empty()) refuse_player(name, "expected gtp:COMMAND, with a command to run");
    return std::make_unique<GtpClient>(name, options, std::string(argument));
  }
  if (name.starts_with("nboard:")) {
    const auto [number, command] = nboard::cut(argument, ":");
    const std::optional<int> depth = number_in(number, 1, nboard::deepest);
    if (!depth || command.empty()) {
      refuse_player(name, "expected nboard:DEPTH:COMMAND, with a DEPTH from 1 to 60 and a command to run");
    }
    return std::make_unique<NBoardClient>(name, options, std::string(command), *depth);
  }
  refuse_player(name,
                "expected greedy, minmax:P, alpha-beta:P, ordered:P, ordered:P:WEIGHTS, ordered:P:learned, "
                "random:SEED, best:SECONDS, gtp:COMMAND or nboard:DEPTH:COMMAND");
}

}  // namespace othorro
