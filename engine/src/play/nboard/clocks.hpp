// The two clocks of a game in GGF, kept as the NBoard GUI keeps them.
//
// TI[5:00/0:02/1:00] gives both sides a main time, an increment for each move, and a grace time that is added once,
// when the main time runs out. TB and TW do so for one side. A move's third field, as in B[F5/0.5/12.3], is its time.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "othorro/number.hpp"
#include "play/nboard/protocol.hpp"
#include "play/players/clock.hpp"

namespace othorro::nboard {

class Clocks {
 public:
  /// A side whose main time is missing, zero or unreadable has no clock.
  explicit Clocks(std::string_view game = {}) {
    for (; !game.empty(); game = cut(game, "]").second) {
      const auto [name, value] = cut(cut(game, "]").first, "[");
      for (const Side side : {Side::black, Side::white}) {
        const std::string letter = side == Side::black ? "B" : "W";
        if (name == "TI" || name == "T" + letter) start(side, value);
        if (name == letter) charge(side, value);
      }
    }
  }

  /// Runs the clock for a move with its fields, such as "F5/0.5/12.3".
  void charge(Side side, std::string_view move) {
    Clock& clock = clocks_[static_cast<int>(side)];
    clock.left -= seconds_in_field(move, 2);
    if (clock.left < Seconds(0)) clock.left += std::exchange(clock.grace, Seconds(0));
    if (clock.left >= Seconds(0)) clock.left += clock.increment;
  }

  /// How long the next move may take, or nothing if there is no clock. The plan is to finish within the main time, so
  /// the grace time counts only once the main time is all but gone.
  [[nodiscard]] std::optional<Seconds> allowance(Side side, int empties) const {
    const Clock& clock = clocks_[static_cast<int>(side)];
    if (clock.main == Seconds(0)) return std::nullopt;
    const Seconds left = clock.left < clock.main / 100 ? clock.left + clock.grace : clock.left;
    return GameClock({left, Seconds(0), 0}).allowance(empties);
  }

 private:
  struct Clock {
    Seconds main, increment, grace, left;
  };

  void start(Side side, std::string_view setting) {
    constexpr Seconds default_grace(120);
    const Seconds main = seconds_in_field(setting, 0);
    const bool has_grace = std::count(setting.begin(), setting.end(), '/') >= 2;
    const Seconds grace = has_grace ? seconds_in_field(setting, 2) : default_grace;
    clocks_[static_cast<int>(side)] = {main, seconds_in_field(setting, 1), grace, main};
  }

  /// Reads "12.3", "15:00" or "1:00:00" from one of the fields that slashes separate, counted from 0.
  static Seconds seconds_in_field(std::string_view fields, int index) {
    for (; index > 0; --index) fields = cut(fields, "/").second;
    double seconds = 0;
    for (std::string_view time = cut(fields, "/,").first; !time.empty(); time = cut(time, ":").second) {
      seconds = 60 * seconds + number_in(cut(time, ":").first, 0.0, 1e9).value_or(0);
    }
    return Seconds(seconds);
  }

  std::array<Clock, 2> clocks_{};
};

}  // namespace othorro::nboard
