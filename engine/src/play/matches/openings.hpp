// The openings of a match: drawn at random, or chosen from the caller's games.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <optional>
#include <unordered_set>
#include <vector>

#include "base/core/random.hpp"
#include "othorro/match.hpp"

namespace othorro {

/// Draws lines of moves that lead to unfinished games, all distinct up to symmetry.
///
/// It walks at random down the game tree, but never again into a position that has no new opening left. So it finds a
/// rare opening without luck, and knows when there is none.
class OpeningDrawer {
 public:
  OpeningDrawer(const Engine& engine, const Position& start, int plies, std::uint64_t seed, StopCheck stop = {});

  /// Gives nothing once there is no other opening, or the drawer has given up.
  std::optional<std::vector<Move>> next();
  /// Whether it stopped looking because thousands of games in a row ended too soon. Some openings may then be left.
  [[nodiscard]] bool gave_up() const { return dead_ends_ >= most_dead_ends_; }

 private:
  bool extend(std::vector<Move>& line, const Position& position);

  const Engine& engine_;
  Position start_;
  int plies_;
  StopCheck stop_;
  bool too_long_;
  int most_dead_ends_;
  int dead_ends_ = 0;  // The finished games met since the last opening.
  Random random_;
  std::unordered_set<std::uint64_t> spent_;
};

/// The openings that the options ask for. There is at least one. The engine and the options must outlive this object.
class Openings {
 public:
  Openings(const Engine& engine, const MatchOptions& options);

  /// Gives nothing after the last. Random openings are drawn as they are needed, since all of them could take hours.
  std::optional<Game> next();
  /// How many openings there are in all, as far as is known. Any thread may ask.
  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] const std::vector<Game>& given() const { return given_; }

 private:
  void read_given();
  bool draw();
  void shorten(int count, const std::string& shortage);

  const Engine& engine_;
  const MatchOptions& options_;
  std::atomic<int> count_;
  int taken_ = 0;
  std::vector<Game> given_;
  std::optional<OpeningDrawer> drawer_;
  std::deque<std::vector<Move>> drawn_ahead_;
};

}  // namespace othorro
