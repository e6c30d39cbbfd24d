// Another engine as a player, over the Go Text Protocol.
#pragma once

#include "play/players/outside_player.hpp"

namespace othorro {

class GtpClient : public OutsidePlayer {
 public:
  using OutsidePlayer::OutsidePlayer;

 private:
  struct Reply {
    bool success = false;
    std::string text;
  };

  void set_up(const Position& start) override;
  void tell(Move move) override;
  Square generate_move() override;
  [[nodiscard]] std::string explain(Move illegal) const override;

  Reply ask(const std::string& command);
  /// The text of a reply that must be a success.
  std::string order(const std::string& command);
};

}  // namespace othorro
