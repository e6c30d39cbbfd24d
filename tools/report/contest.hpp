// The result of a match, as JSON. docs/playing.md lists the keys.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>

#include "othorro/match.hpp"
#include "report/json.hpp"

namespace othorro {
inline namespace report {

/// One side of a match: its name, and the time that its players take, on all their threads.
class Contestant {
 public:
  Contestant(std::string name, PlayerFactory factory);

  [[nodiscard]] const std::string& name() const { return name_; }
  /// Its players are timed. None may outlive the contestant.
  [[nodiscard]] PlayerFactory factory();
  /// Nothing before the first move.
  [[nodiscard]] std::optional<double> seconds_a_move() const;

 private:
  class TimedPlayer;

  std::string name_;
  PlayerFactory untimed_;
  std::atomic<std::int64_t> nanoseconds_ = 0;
  std::atomic<std::int64_t> moves_ = 0;
};

int wins_of(Side colour, const MatchStatistics& match);
Json match_as_json(const MatchStatistics& match, const Contestant& first, const Contestant& second, bool complete);

}  // namespace report
}  // namespace othorro
