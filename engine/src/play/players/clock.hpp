// One side's clock under GTP's time settings: main time, then periods of a number of moves each.
#pragma once

#include <algorithm>
#include <optional>

#include "play/players/engine_player.hpp"

namespace othorro {

struct TimeSettings {
  Seconds main{0};
  Seconds period{1};
  int period_moves = 0;

  /// The protocol's way of saying that there is no clock.
  [[nodiscard]] bool unlimited() const { return period > Seconds(0) && period_moves == 0; }
};

class GameClock {
 public:
  explicit GameClock(const TimeSettings& settings = {}) : settings_(settings) {
    if (!settings.unlimited()) set(settings.main, 0);
  }

  /// `moves` are due within `left`; 0 means that this is the main time.
  void set(Seconds left, int moves) {
    const bool new_period = moves == 0 && left <= Seconds(0) && settings_.period_moves > 0;
    left_ = new_period ? settings_.period + left : left;
    moves_ = new_period ? settings_.period_moves : moves;
  }

  void spend(Seconds time) {
    if (!left_) return;
    set(*left_ - time, moves_);  // A move that ends the main time is the first of a period.
    if (moves_ > 0 && --moves_ == 0) set(Seconds(0), 0);
  }

  /// How long the next move may take, with a margin for the lag of the reply, or nothing if there is no clock.
  [[nodiscard]] std::optional<Seconds> allowance(int empties) const {
    if (!left_) return std::nullopt;
    Seconds share = *left_ / (moves_ > 0 ? moves_ : empties / 2 + 2);
    if (moves_ == 0 && settings_.period_moves > 0) share += settings_.period / settings_.period_moves;
    return std::max(share * 0.8, Seconds(0));
  }

 private:
  TimeSettings settings_;
  std::optional<Seconds> left_;
  int moves_ = 0;
};

}  // namespace othorro
