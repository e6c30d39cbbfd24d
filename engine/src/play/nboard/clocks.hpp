// The two clocks of a game in GGF: TI[15:00] starts both, and each move's third field, as in B[F5/0.5/12.3], runs one.
#pragma once

#include <array>

#include "othorro/number.hpp"
#include "play/nboard/protocol.hpp"
#include "play/players/clock.hpp"

namespace othorro::nboard {

class Clocks {
 public:
  /// A game with no time, or one that cannot be read, has no clocks. Increments are left out, which is safe.
  explicit Clocks(std::string_view game = {}) {
    while (!game.empty()) {
      const auto [property, rest] = cut(game, "]");
      const auto [name, value] = cut(property, "[");
      const Seconds time = seconds_in(cut(value, "/,").first);
      for (const Side side : {Side::black, Side::white}) {
        const std::string letter = side == Side::black ? "B" : "W";
        if ((name == "TI" || name == "T" + letter) && time > Seconds(0)) of(side) = GameClock({time, Seconds(0), 0});
        if (name == letter) charge(side, value);
      }
      game = rest;
    }
  }

  GameClock& of(Side side) { return clocks_[side == Side::black ? 0 : 1]; }

  /// For a move with its fields.
  void charge(Side side, std::string_view move) { of(side).spend(seconds_in(cut(cut(move, "/").second, "/").second)); }

 private:
  /// "12.3", "15:00" or "1:00:00"
  static Seconds seconds_in(std::string_view time) {
    double seconds = 0;
    for (; !time.empty(); time = cut(time, ":").second) {
      seconds = 60 * seconds + number_in(cut(time, ":").first, 0.0, 1e9).value_or(0);
    }
    return Seconds(seconds);
  }

  std::array<GameClock, 2> clocks_{GameClock(), GameClock()};
};

}  // namespace othorro::nboard
