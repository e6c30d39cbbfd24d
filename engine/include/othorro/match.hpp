// Matches: openings, each played twice with the colours swapped, and what the results say.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "othorro/engine.hpp"
#include "othorro/game.hpp"
#include "othorro/player.hpp"
#include "othorro/stop.hpp"

namespace othorro {

using Opening = std::vector<Move>;

struct OpeningOptions {
  int plies = 6;
  std::uint64_t seed = 1;
  StopCheck stop{};
};

/// Draws random lines from a position, one at a time. They lead to unfinished games that are distinct up to symmetry,
/// and a seed gives the same lines on every platform. The engine must outlive it.
class OpeningDrawer {
 public:
  OpeningDrawer(const Engine& engine, const Position& position, const OpeningOptions& options = {});
  ~OpeningDrawer();

  /// Nothing once there is no other, or it has given up.
  std::optional<Opening> next();
  /// Whether it stopped looking because thousands of games in a row ended too soon. Some openings may then be left.
  [[nodiscard]] bool gave_up() const;

 private:
  class Walk;
  std::unique_ptr<Walk> walk_;
};

/// The first `count` lines of an OpeningDrawer, or all of them if there are fewer.
std::vector<Opening> draw_openings(const Engine& engine, const Position& position, int count,
                                   const OpeningOptions& options = {});

struct GameResult {
  /// From 1. Games 2k - 1 and 2k are a pair: they share opening k.
  int number = 1;
  /// The first player's colour: Black in odd games.
  Side first_side = Side::black;
  /// The first player's discs minus the second's.
  int margin = 0;
  Winner winner = Winner::black;

  friend bool operator==(const GameResult&, const GameResult&) = default;
};

/// Called once by each thread of a match that gets a game, possibly by several at once.
using PlayerFactory = std::function<std::unique_ptr<Player>()>;

struct MatchOptions {
  int threads = 1;
  StopCheck stop{};
  /// Told each game as it ends, even if the match then fails. It is called from any thread, but from one at a time.
  std::function<void(const GameResult&, const Game&)> on_game{};
  /// Told after each move how many games have been played, with a fraction for each under way. It is called likewise.
  std::function<void(double)> on_progress{};
};

/// Goes on from `start` with each opening twice, and gives the results by number. A player that fails ends the match
/// with an Error that names it and the game.
std::vector<GameResult> match(const Engine& engine, const Game& start, std::span<const Opening> openings,
                              const PlayerFactory& first, const PlayerFactory& second,
                              const MatchOptions& options = {});

/// Gives the game so far for the next pair of games, or nothing to end the match. It is called from any thread, but
/// from one at a time.
using OpeningSource = std::function<std::optional<Game>()>;

/// The same as match(), for openings that are made as they are needed and may have different starts.
std::vector<GameResult> play_match(const Engine& engine, const OpeningSource& openings, const PlayerFactory& first,
                                   const PlayerFactory& second, const MatchOptions& options = {});

/// A figure and its 95% confidence interval. Each is missing where it is unbounded or there are too few pairs.
struct Estimate {
  std::optional<double> value{};
  std::optional<double> low{};
  std::optional<double> high{};

  /// Half the width of the interval.
  [[nodiscard]] std::optional<double> error() const;
};

struct Tally {
  int wins = 0;
  int losses = 0;
  int draws = 0;

  [[nodiscard]] int games() const { return wins + losses + draws; }
  friend bool operator==(const Tally&, const Tally&) = default;
};

/// From the first player's side. The tallies count every game; the estimates use whole pairs only.
struct MatchStatistics {
  Tally total;
  Tally as_black;
  Tally as_white;
  int pairs = 0;
  /// In discs a game.
  Estimate margin;
  Estimate elo;
};

/// The results may come in any order. Each pair counts as independent, so no opening may repeat another.
MatchStatistics match_statistics(std::span<const GameResult> results);

/// Groups the pairs of games that are not independent, since players who always choose alike would repeat themselves:
/// those whose openings reach the same position, up to symmetry and a swap of the colours, and those of which one plays
/// its way into the other's opening. The engine must outlive it.
class PairGroups {
 public:
  /// The openings are those of the match, in its order. A pair that has none here is a group of its own.
  PairGroups(const Engine& engine, std::span<const Game> openings, const StopCheck& stop = {});

  /// To be told each game, as MatchOptions::on_game is.
  void follow(const GameResult& result, const Game& game);
  /// The same number for all the pairs of a group. Pairs count from 0.
  [[nodiscard]] int group_of(int pair) const;

 private:
  void join(int pair, int other);

  const Engine& engine_;
  std::vector<int> parents_;                      // A forest, with a tree for each group.
  std::vector<std::size_t> plies_;                // Of each opening.
  std::unordered_map<std::uint64_t, int> pairs_;  // By the fingerprint of the opening.
  std::unordered_set<int> empties_;               // The counts of empty squares that openings have.
};

/// The same as match_statistics(), but a group counts as one pair, with the mean of its results.
MatchStatistics grouped_statistics(std::span<const GameResult> results, const PairGroups& groups);

}  // namespace othorro
