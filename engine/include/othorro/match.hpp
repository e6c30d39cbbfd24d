// Matches between two players. Each opening is played twice, with the colours swapped, and those two games are a pair.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "othorro/engine.hpp"
#include "othorro/game.hpp"
#include "othorro/player.hpp"
#include "othorro/stop.hpp"

namespace othorro {

inline constexpr int default_match_games = 100;
inline constexpr int max_match_games = 1'000'000;
inline constexpr int default_opening_plies = 6;

struct GameResult {
  /// Counted from 1. Games 2k - 1 and 2k share opening k.
  int number = 1;
  /// The first player's colour, which is Black in odd games.
  Side first_side = Side::black;
  /// The first player's discs minus the second's.
  int margin = 0;
  Winner winner = Winner::black;

  friend bool operator==(const GameResult&, const GameResult&) = default;
};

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

/// The results from the first player's side. The tallies count every game, and the estimates only whole pairs.
struct MatchStatistics {
  Tally total;
  Tally as_black;
  Tally as_white;
  int pairs = 0;
  /// The number of samples behind the estimates: a group of pairs (see PairGroups) counts once, with its mean.
  int independent_pairs = 0;
  /// In discs a game.
  Estimate margin;
  Estimate elo;

  /// The games won by that colour, whoever played it.
  [[nodiscard]] int wins_of(Side colour) const;
};

/// Groups the pairs that are not independent samples, since deterministic players would repeat their games. Two pairs
/// belong together if their openings reach the same position, up to symmetry and a swap of the colours, or if a game of
/// one goes through the opening of the other. The engine must outlive this object.
class PairGroups {
 public:
  /// The openings are those of the match, in its order. A pair that has no opening here is a group of its own.
  PairGroups(const Engine& engine, std::span<const Game> openings, const StopCheck& stop = {});

  /// Call this with each game that ends.
  void follow(const GameResult& result, const Game& game);
  /// The same number for all the pairs of a group. Pairs count from 0.
  [[nodiscard]] int group_of(int pair) const;

 private:
  void join(int pair, int other);

  const Engine& engine_;
  std::vector<int> parents_;                      // A union-find forest, with a tree for each group.
  std::vector<std::size_t> plies_;                // The length of each opening.
  std::unordered_map<std::uint64_t, int> pairs_;  // By the fingerprint of the opening.
  std::unordered_set<int> empties_;               // The counts of empty squares that openings have.
};

/// The results may come in any order.
MatchStatistics grouped_statistics(std::span<const GameResult> results, const PairGroups& groups);

/// One side of a match.
struct Contestant {
  std::string name;
  /// Each thread makes a player of its own with this, and several may do so at once.
  std::function<std::unique_ptr<Player>(const PlayerOptions&)> make_player;
};

/// The callbacks may be called from any thread of the match, but each from one at a time.
struct MatchOptions {
  /// Random openings continue this game. They are distinct up to symmetry, and depend on the seed alone.
  Game start{Position::start(8)};
  std::uint64_t seed = 1;
  /// Replaces the random openings. Each call gives the next game, or nothing at the end. Finished games are left out.
  std::function<std::optional<Game>()> openings{};
  /// The length of a random opening. Given games are cut to it, and those that then repeat a position are left out.
  std::optional<int> opening_plies{};
  /// What messages call the option above, for a front end that gives it another name.
  std::string opening_plies_name = "opening_plies";
  /// An even number. By default there are two games for each given opening, or else default_match_games.
  std::optional<int> games{};

  /// How many games are played at once.
  int threads = 1;
  /// Its hash_mib is for the whole match: the players of all the threads get equal shares of it.
  PlayerOptions players{};

  StopCheck stop{};
  /// Gets a warning for the user, such as that there are too few openings.
  std::function<void(const std::string&)> on_note{};
  /// Gets each game as it ends.
  std::function<void(const GameResult&, const Game&)> on_game{};
  /// Gets the share of the match that is done, from 0 to 1, after each move.
  std::function<void(double)> on_progress{};
};

struct MatchReport {
  std::string first, second;
  /// Each player's mean time for a move, if it has made one.
  std::optional<double> first_seconds, second_seconds;
  /// The length of the whole match. It shrinks if the random openings run out.
  int planned_games = 0;
  MatchStatistics statistics;

  [[nodiscard]] bool complete() const { return statistics.total.games() == planned_games; }
};

class Match {
 public:
  /// Reads the given openings, or draws the first random ones. It is an Error if there is no opening, or if a player
  /// cannot be made or cannot play on the board of the first.
  Match(Contestant first, Contestant second, MatchOptions options = {});
  ~Match();

  /// A player that fails ends the match with an Error that names the player and the game.
  void play();

  /// The games that have ended so far. It may be called from on_game, or after play() has returned or thrown.
  [[nodiscard]] MatchReport report() const;
  /// The given openings that the match uses, as they were cut. It is empty for random openings.
  [[nodiscard]] std::span<const Game> given_openings() const;

 private:
  class Runner;
  std::unique_ptr<Runner> runner_;
};

}  // namespace othorro
