// A server for the Go Text Protocol, version 2, as Othello programs speak it.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "othorro/engine.hpp"
#include "othorro/game.hpp"
#include "othorro/player.hpp"
#include "othorro/stop.hpp"

namespace othorro {

struct GtpOptions {
  /// The engine that checks the moves. The player has its own.
  EngineOptions engine{};
  /// Ends the player's thinking with Interrupted.
  StopCheck stop{};
  /// Names the columns as Go does, without an `i`, which GoGui's tools need from 9x9 up. Boards then go up to 25x25.
  bool go_columns = false;
};

/// Turns each line into its reply; the caller does the reading and the writing.
class GtpServer {
 public:
  /// Begins with `game` on the board. Its topology holds for all later games.
  GtpServer(const Game& game, std::unique_ptr<Player> player, const GtpOptions& options = {});
  ~GtpServer();

  /// The reply with its closing blank line, or nothing for a blank line or a comment. Any bytes will do: a command that
  /// fails gets an error reply and changes nothing.
  std::string reply(std::string_view line);

  /// Whether `quit` has been answered.
  [[nodiscard]] bool finished() const;
  [[nodiscard]] const Game& game() const;

 private:
  class Commands;
  std::unique_ptr<Commands> commands_;
};

}  // namespace othorro
