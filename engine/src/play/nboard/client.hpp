// Another engine as a player, over the NBoard protocol.
#pragma once

#include "play/players/outside_player.hpp"

namespace othorro {

class NBoardClient : public OutsidePlayer {
 public:
  NBoardClient(std::string_view name, const PlayerOptions& options, std::string command, int depth)
      : OutsidePlayer(name, options, std::move(command)), depth_(depth) {}

  void check_board(const Position& position) const override;

 private:
  void greet() override;
  void set_up(const Position& start) override;
  void tell(Move move) override;
  Square generate_move() override;

  /// For a command that has no reply.
  void send(const std::string& command);
  /// The rest of the first line that starts with `reply`. An engine may say much else meanwhile.
  std::string ask(const std::string& command, std::string_view reply);

  int depth_;
};

}  // namespace othorro
