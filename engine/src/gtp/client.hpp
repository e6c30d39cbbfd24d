// Another engine as a player, over the Go Text Protocol.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "play/engine_player.hpp"
#include "process/child_process.hpp"

namespace othorro {

class GtpClient : public EnginePlayer {
 public:
  GtpClient(std::string_view name, const PlayerOptions& options, std::string command)
      : EnginePlayer(name, options.engine), command_(std::move(command)), timeout_(options.gtp_timeout) {}
  ~GtpClient() override;

 private:
  struct Reply {
    bool success = false;
    std::string text;
  };

  Square pick(const Game& game, const std::vector<Square>& moves, const ChooseOptions& options) override;
  void set_up(const Position& start);
  void catch_up(const Game& game);
  Square generate_move();

  Reply ask(const std::string& command);
  /// The text of a reply that must be a success.
  std::string order(const std::string& command);

  std::string command_;
  Seconds timeout_;
  StopCheck stop_;  // That of the move being chosen.
  std::optional<ChildProcess> process_;
  bool awaiting_reply_ = false;
  std::optional<Game> told_;  // What the other engine has on its board.
};

}  // namespace othorro
